#pragma once

#include "base/text/numbers.hpp"
#include "codecs/quake/bsp.hpp"

#include <span>
#include <string>
#include <string_view>

// A brush is its text in a .map.
namespace formats::quake {

/// The low and high corner of the box around them, which does not depend on the points that an editor
/// chose for each face. None when they enclose nothing.
std::optional<std::array<Vector, 2>> bounds_of(std::span<const std::string_view> brushes);
/// Without its comments, indents and carriage returns.
std::string plain_brush(std::string_view brush);
/// Whether its faces give their texture axes.
bool is_valve_220(std::string_view brush);
/// With the points of its faces moved, and the textures as they were. Throws an Error for a patch.
std::string moved_brush(std::string_view brush, const Vec3& offset);

} // namespace formats::quake
