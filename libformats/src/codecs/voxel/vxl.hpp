#pragma once

#include "base/colour.hpp"
#include "base/io/sink.hpp"
#include "base/io/source.hpp"
#include "codecs/voxel/matrix.hpp"
#include "codecs/voxel/name.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace formats::voxel {

inline constexpr std::string_view vxl_signature = "Voxel Animation";
inline constexpr float usual_scale = 1.0F / 12;
inline constexpr int max_grid_size = 255;

/// Along x (forward), y (left) and z (up).
using Cell = std::array<std::uint8_t, 3>;

struct Voxel {
    Cell cell{};
    std::uint8_t colour = 0;
    std::uint8_t normal = 0;

    friend bool operator==(const Voxel&, const Voxel&) = default;
};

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

struct VxlSection {
    Name name{};
    std::array<std::uint32_t, 2> unused{1, 0};
    float scale = usual_scale;   ///< Of HVA translations. The engine uses that of the first section.
    Matrix transform = identity; ///< Loaded and never used.
    Point lower{};
    Point upper{};
    Cell size{};
    std::uint8_t normals_mode = 0; ///< With 0, voxels have no normals.
    std::vector<Voxel> voxels;     ///< In file order, one to a cell, all inside `size`.

    // Set by `read_vxl` only.
    std::uint64_t header_offset = 0;
    std::uint64_t tailer_offset = 0;
    std::optional<SpanFault> span_fault; ///< The first.
};

/// The engine skips it.
struct VxlPalette {
    std::array<std::uint8_t, 2> remap{16, 31};
    Palette colours{};
};

/// The body and tailers of a file that lays them out otherwise than every editor does.
struct StoredLayout {
    std::vector<std::uint32_t> tailer_of_section;
    std::string body;
    std::string tailers;

    friend bool operator==(const StoredLayout&, const StoredLayout&) = default;
};

struct Vxl {
    Name signature = nearest_name(vxl_signature);
    std::vector<VxlPalette> palettes{1};
    std::vector<VxlSection> sections;
    /// Written back for as long as it still holds the sections' voxels.
    std::optional<StoredLayout> layout;
    std::string trailing;
};

Vxl read_vxl(const Source& source);
void write_vxl(const Vxl& vxl, Sink& out);

/// Why the voxels cannot be stored in the section's grid, or nothing.
std::string misfit(const VxlSection& section);

void vxl_to_json(const Vxl& vxl, JsonWriter& json);
Vxl vxl_from_json(const JsonValue& root);

} // namespace formats::voxel
