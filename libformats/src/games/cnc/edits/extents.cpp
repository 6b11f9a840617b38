#include "games/cnc/edits/extents.hpp"

#include "codecs/ini/line.hpp"

#include <algorithm>

namespace formats::cnc {
namespace {

using ini::LineKind;

std::uint32_t size_of(const ini::Document& document) {
    return static_cast<std::uint32_t>(document.source().bytes.size());
}

std::uint32_t start_of(const ini::Document& document) {
    return document.range_of(document.body()).offset;
}

LineKind kind_at(const ini::Document& document, std::uint32_t offset) {
    const std::string_view line = document.line_at(offset);
    // Some editors pad the file with zeros, which are no part of its last section.
    return line.starts_with('\0') ? LineKind::blank : ini::split_line(line).kind;
}

/// A header, also one that is commented out.
bool starts_section(std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of("; \t"), line.size()));
    return ini::split_line(line).kind == LineKind::header;
}

/// The start of the run of such lines that ends at `offset`.
std::uint32_t skip_up(const ini::Document& document, std::uint32_t offset, LineKind kind) {
    while (offset > start_of(document) && kind_at(document, offset - 1) == kind) {
        offset = line_extent(document, offset - 1).offset;
    }
    return offset;
}

} // namespace

ini::Range line_extent(const ini::Document& document, std::uint32_t offset) {
    const ini::Range line = document.range_of(document.line_at(offset));
    return {line.offset, std::min(line.size + 1, size_of(document) - line.offset)};
}

ini::Range last_line_of(const ini::Document& document, const ini::Block& block) {
    return line_extent(document, block.entry_count == 0 ? block.name.offset
                                                        : document.entries(block).back().key.offset);
}

ini::Range block_extent(const ini::Document& document, const ini::Block& block) {
    const std::uint32_t start = line_extent(document, block.name.offset).offset;
    const std::uint32_t entries_end = end_of(last_line_of(document, block));
    std::uint32_t end = entries_end;
    while (end < size_of(document) && kind_at(document, end) != LineKind::blank) {
        if (starts_section(document.line_at(end))) {
            return {start, entries_end - start};
        }
        end = end_of(line_extent(document, end));
    }
    return {start, end - start};
}

ini::Range titled_extent(const ini::Document& document, const ini::Block& block) {
    const ini::Range extent = block_extent(document, block);
    const std::uint32_t start = skip_up(document, extent.offset, LineKind::comment);
    return {start, end_of(extent) - start};
}

ini::Range spaced_extent(const ini::Document& document, const ini::Block& block) {
    const ini::Range extent = block_extent(document, block);
    std::uint32_t end = end_of(extent);
    if (end < size_of(document) && kind_at(document, end) == LineKind::comment) {
        return extent; // The gap keeps these comments apart from the section above.
    }
    const std::uint32_t start = skip_up(document, extent.offset, LineKind::blank);
    while (start == start_of(document) && end < size_of(document) &&
           kind_at(document, end) == LineKind::blank) {
        end = end_of(line_extent(document, end));
    }
    return {start, end - start};
}

} // namespace formats::cnc
