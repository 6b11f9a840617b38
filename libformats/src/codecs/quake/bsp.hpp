#pragma once

#include "base/io/source.hpp"

#include <array>
#include <optional>
#include <vector>

namespace formats::quake {

struct Lump {
    std::uint32_t offset = 0;
    std::uint32_t length = 0;
};

inline constexpr std::size_t lump_count = 15;
inline constexpr std::size_t model_lump = 14;
inline constexpr std::size_t model_size = 64;
inline constexpr std::size_t bsp_header_size = 4 + 8 * lump_count;

/// "29", "30" (Half-Life), "BSP2" or "2PSB"; none for any other start of a file.
std::optional<std::string_view> bsp_version(std::string_view head);

/// "an MD3 model", "a later game's level" or the like, for what else is found under the name `.bsp`.
std::optional<std::string_view> foreign_bsp_kind(std::string_view head);

/// The entities come first. Throws an Error unless the file is a BSP with all its lumps inside it.
std::array<Lump, lump_count> read_lumps(const Source& bsp);

/// The BSP with another entity lump, and whatever follows that moved along.
std::string with_entity_lump(const Source& bsp, std::string_view lump);

using Vector = std::array<float, 3>;

/// The low and high corner of a brush model; none when the BSP has no model of that number.
std::optional<std::array<Vector, 2>> model_bounds(const Source& bsp, std::size_t model);

struct Plane {
    Vector normal{};
    float distance = 0;
};

inline constexpr std::int32_t open_leaf = -1;
inline constexpr std::int32_t solid_leaf = -2;
/// A root, where the compiler was told to leave out the hulls for boxes.
inline constexpr std::int32_t no_hull = -3;

struct HullNode {
    Plane plane;
    std::array<std::int32_t, 2> children{}; ///< In front and behind: a node's index, or a leaf.
};

struct BspModel {
    Vector mins{};
    Vector maxs{};
    std::array<std::int32_t, 3> roots{}; ///< For a point, a player and a large monster.
};

/// What a BSP is to things that move. Every index is valid, and every tree ends.
struct Hulls {
    std::vector<HullNode> nodes;
    std::vector<BspModel> models; ///< The world first.
};

Hulls read_hulls(const Source& bsp);

} // namespace formats::quake
