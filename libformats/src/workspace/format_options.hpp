#pragma once

#include "base/colour.hpp"
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace formats {

/// An option that only some formats understand. Each lists its own, and the verbs refuse the others.
enum class FormatOption : std::uint8_t {
    // clang-format off
    tree, links,
    model, seed, set, view,
    comment, timestamp, compress, checksum, hash,
    encoding, palette, house_colour, vpl, facing, facings, turret_turn, pitch, frame, zoom, up,
    normals, size, fill, like
    // clang-format on
};

/// For messages: "--house-colour".
std::string to_string(FormatOption option);

struct DumpOptions {
    std::optional<std::string> id; ///< Show the records of this name or key in full. For every format.
    bool tree = false;
    bool links = false;
};

struct TraceOptions {
    enum class MoverModel : std::uint8_t { observed, documented };

    std::optional<MoverModel> model;
    std::optional<std::uint32_t> seed;
    std::vector<std::string> starting_values; ///< Of a Quake entity, each KEY=VALUE.
    std::optional<std::string> viewer;        ///< The player of a haunt.
};

struct PackOptions {
    enum class Hash : std::uint8_t { crc, classic };

    std::optional<std::string> comment;
    std::optional<std::string> timestamp; ///< 2024-01-31 or 2024-01-31T18:30:00.
    bool compress = false;
    bool checksum = false;
    std::optional<Hash> hash;
};

struct VoxelExport {
    std::optional<std::string> vpl;
    std::optional<int> facing;      ///< 0 to 31, clockwise from north.
    std::optional<int> facings;     ///< 1 to 32.
    std::optional<int> turret_turn; ///< -31 to 31.
    std::optional<double> pitch;    ///< -90 to 90 degrees.
    std::optional<std::uint32_t> frame;
    std::optional<int> zoom; ///< 1 to 32.
};

struct VoxelImport {
    enum class Normals : std::uint8_t { ts, ra2 };
    enum class Fill : std::uint8_t { solid, shell };

    std::optional<Normals> normals;
    std::optional<int> size; ///< 1 to 255 cells.
    std::optional<Fill> fill;
    std::optional<std::string> like; ///< The VXL that a .vox came from.
};

struct ConvertOptions {
    enum class Encoding : std::uint8_t { ascii, binary, bin_safe };
    enum class Axis : std::uint8_t { y, z };

    std::optional<Encoding> encoding;
    std::optional<std::string> palette;
    std::optional<Rgb> house_colour;
    std::optional<Axis> up; ///< Of an OBJ file.
    VoxelExport voxel_export;
    VoxelImport voxel_import;
};

/// Those that are set, in the order of FormatOption.
std::vector<FormatOption> options_given(const DumpOptions& options);
std::vector<FormatOption> options_given(const TraceOptions& options);
std::vector<FormatOption> options_given(const PackOptions& options);
std::vector<FormatOption> options_given(const ConvertOptions& options);

} // namespace formats
