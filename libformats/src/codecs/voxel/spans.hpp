#pragma once

#include "codecs/voxel/vxl.hpp"

#include <cstdint>
#include <string_view>
#include <vector>

// How a VXL stores the voxels of a section: two tables of offsets, and run-length columns.
namespace formats::voxel {

/// From the start of the body.
struct SpanOffsets {
    std::uint32_t starts = 0;
    std::uint32_t ends = 0;
    std::uint32_t data = 0;
};

struct Body {
    std::string_view path;
    std::string_view bytes;
    std::uint64_t file_offset = 0;
    /// Columns and voxels that may still be read. Columns can share their bytes, so a small file
    /// could otherwise ask for any amount of memory.
    std::uint64_t allowance = 0;
    /// If given, it gains the offset of each voxel that is read.
    std::vector<std::size_t>* voxel_offsets = nullptr;
};

/// Fills in the section's voxels and span fault.
void read_spans(Body& body, const SpanOffsets& offsets, VxlSection& section, VxlSectionRest& rest);

/// Appends the section to a body in memory, with runs as long as possible.
SpanOffsets write_spans(const VxlSection& section, Sink& body);

} // namespace formats::voxel
