#pragma once

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace formats::mesh {

/// Triangles that cover the polygon, concave or not, and turn its way. Each is three of its corners.
/// One that crosses itself is covered roughly.
std::vector<std::array<std::size_t, 3>> triangulate(std::span<const glm::vec3> polygon);

} // namespace formats::mesh
