#pragma once

#include "base/numbers.hpp"

#include <string>
#include <string_view>

// A brush is its text in a .map.
namespace formats::quake {

/// "32,-256,112": the first point of its first face.
std::string first_point(std::string_view brush);
/// Its words on one line, without the comments.
std::string plain_brush(std::string_view brush);
/// Whether its faces give their texture axes.
bool is_valve_220(std::string_view brush);
/// With the points of its faces moved, and the textures as they were.
std::string moved_brush(std::string_view brush, const Vec3& offset);

} // namespace formats::quake
