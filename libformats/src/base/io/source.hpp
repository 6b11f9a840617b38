#pragma once

#include <formats/finding.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace formats {

/// Documents hold 32-bit offsets, and nothing that a game loads comes near this.
inline constexpr std::uint64_t max_document_size = std::uint64_t{1} << 30;
inline constexpr std::size_t max_nesting = 256;

/// A file's bytes and the name that messages call it by. Copies share the bytes.
struct Source {
    std::string path;
    std::string_view bytes;
    std::shared_ptr<const void> owner;
};

Source make_source(std::string path, std::string bytes);

/// Whether a view is part of these very bytes.
inline bool lies_in(std::string_view part, std::string_view bytes) {
    return !std::less()(part.data(), bytes.data()) && !std::less()(bytes.data() + bytes.size(), part.data());
}

/// The place of an offset in binary data.
Place binary_place(std::string_view path, std::uint64_t offset);

/// The line and column of an offset. It counts from the start: use LineIndex for many places.
Place text_place(const Source& source, std::size_t offset, std::size_t length = 0);

/// Finds lines by offset, and the other way round.
class LineIndex {
public:
    explicit LineIndex(Source source);

    [[nodiscard]] Place place(std::size_t offset, std::size_t length = 0) const;
    /// The line without its line end; empty when there is no such line.
    [[nodiscard]] std::string_view line(std::uint32_t number) const;

private:
    Source source_;
    /// The line that each block of the file starts in, and then the last line.
    std::vector<std::uint32_t> block_lines_;
};

/// The bytes with the replacements made. They may come in any order, but must not overlap;
/// insertions at one offset keep their order.
std::string replace_ranges(std::string_view bytes, std::vector<Replacement> replacements);

} // namespace formats
