#pragma once

#include "base/io/files.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace formats {

struct Member {
    /// With `/` between folders. When the real name is unknown, a stand-in that `find` accepts and
    /// that packing turns back into the same entry. Untrusted: it may point anywhere.
    std::string name;
    bool is_name_known = true;
    std::uint64_t size = 0;
    /// Why the member cannot be read; empty when it can.
    std::string damage;
};

/// An open MIX or VDF. Safe to use from any thread.
class Container {
public:
    virtual ~Container() = default;

    [[nodiscard]] virtual const std::vector<Member>& members() const = 0;
    /// The index of the member that the game would get for this name, in any letter case.
    [[nodiscard]] virtual std::optional<std::size_t> find(std::string_view name) const = 0;
    /// The member's bytes, called `path` in messages. Throws an Error when it is damaged.
    [[nodiscard]] virtual RandomAccessPtr open(std::size_t index, std::string path) const = 0;
};

/// A file to put into a new container.
struct PackItem {
    std::string name;
    RandomAccessPtr content;
};

} // namespace formats
