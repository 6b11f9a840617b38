#pragma once

#include "base/colour.hpp"
#include "base/io/sink.hpp"
#include "base/io/source.hpp"
#include "codecs/voxel/matrix.hpp"
#include "codecs/voxel/name.hpp"
#include "codecs/voxel/rest.hpp"

#include <formats/voxel.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace formats::voxel {

inline constexpr std::string_view vxl_signature = "Voxel Animation";
inline constexpr int max_grid_size = 255;

/// The order of voxels in a file: by y, then x, then z.
constexpr std::uint32_t file_order(const Voxel& voxel) {
    return std::uint32_t{voxel.cell[1]} << 16 | std::uint32_t{voxel.cell[0]} << 8 | voxel.cell[2];
}

/// Puts voxels in file order. Those of one cell keep their order.
void sort_voxels(std::vector<Voxel>& voxels);

/// A column whose end offset or closing count disagrees with its voxels.
struct SpanFault {
    std::uint64_t offset = 0;
    std::string message;
};

struct VxlSectionRest {
    Name name{}; ///< For the bytes after its NUL.
    std::array<std::uint32_t, 2> unused{1, 0};
    Matrix transform = identity; ///< Loaded and never used.

    // Set by `read_vxl` only.
    std::uint8_t normals_mode = 0;
    std::uint64_t header_offset = 0;
    std::uint64_t tailer_offset = 0;
    std::optional<SpanFault> span_fault; ///< The first.
};

/// The body and tailers of a file that lays them out otherwise than every editor does.
struct StoredLayout {
    std::vector<std::uint32_t> tailer_of_section;
    std::string body;
    std::string tailers;

    friend bool operator==(const StoredLayout&, const StoredLayout&) = default;
};

struct VxlRest {
    Name signature = with_text({}, vxl_signature);
    /// Written back for as long as it still holds the sections' voxels.
    std::optional<StoredLayout> layout;
    std::string trailing;
    std::size_t section_count = 0; ///< Set by `read_vxl` only.
};

Vxl read_vxl(const Source& source);
/// Voxels must be in file order, and have no `misfit`.
void write_vxl(const Vxl& vxl, Sink& out);

/// Why the voxels cannot be stored in the section's grid, or nothing.
std::string misfit(const VxlSection& section);

void vxl_to_json(const Vxl& vxl, JsonWriter& json);
Vxl vxl_from_json(const JsonValue& root);

} // namespace formats::voxel
