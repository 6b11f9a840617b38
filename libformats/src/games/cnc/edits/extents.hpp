#pragma once

#include "codecs/ini/document.hpp"

// Which lines of an INI file belong to what. A range here is whole lines, with their line ends.
namespace formats::cnc {

constexpr std::uint32_t end_of(ini::Range range) {
    return range.offset + range.size;
}

/// The line that holds an offset.
ini::Range line_extent(const ini::Document& document, std::uint32_t offset);

/// The line of the block's last entry, or else of its header.
ini::Range last_line_of(const ini::Document& document, const ini::Block& block);

/// From the header to the last entry and the comments right below it, unless those head the next block
/// or hold a section that is commented out.
ini::Range block_extent(const ini::Document& document, const ini::Block& block);

/// The same with the comments right above the header.
ini::Range titled_extent(const ini::Document& document, const ini::Block& block);

/// The block with the blank lines on one side, so that one gap is left when it goes.
ini::Range spaced_extent(const ini::Document& document, const ini::Block& block);

} // namespace formats::cnc
