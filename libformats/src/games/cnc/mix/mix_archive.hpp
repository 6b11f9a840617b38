#pragma once

#include "codecs/archive/container.hpp"
#include "codecs/archive/mix_index.hpp"

#include <mutex>
#include <unordered_map>

namespace formats {
class Workspace;
}

namespace formats::cnc {

/// An open MIX. Finding and reading need no names, so those are only worked out for `members`.
class MixArchive : public Container {
public:
    /// Throws an Error when the header or the index cannot be read.
    MixArchive(Workspace& workspace, RandomAccessPtr file);

    /// In the order of the index.
    [[nodiscard]] const std::vector<Member>& members() const override;
    /// Also finds what the game would miss in an unsorted index, which is a finding of its own.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const override;
    [[nodiscard]] RandomAccessPtr open(std::size_t index, std::string path) const override;

    [[nodiscard]] const RandomAccessPtr& file() const { return file_; }
    [[nodiscard]] const archive::MixIndex& index() const { return index_; }
    [[nodiscard]] std::optional<std::size_t> find_id(std::uint32_t id) const;
    /// Why an entry cannot be read; empty when it can.
    [[nodiscard]] std::string damage(std::size_t index) const;

private:
    Workspace& workspace_;
    RandomAccessPtr file_;
    archive::MixIndex index_;
    std::unordered_map<std::uint32_t, std::size_t> by_id_;
    mutable std::once_flag naming_;
    mutable std::vector<Member> members_;
};

} // namespace formats::cnc
