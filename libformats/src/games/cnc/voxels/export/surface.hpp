#pragma once

#include "codecs/mesh/scene.hpp"
#include "codecs/voxel/vxl.hpp"

namespace formats::cnc::voxels {

/// The faces that can be seen from outside, with neighbours of one colour merged into rectangles.
/// The matrix leads from the grid to the node's space. The node has no name or frames yet.
mesh::Node surface_of(const voxel::VxlSection& section, const glm::mat4& grid_to_node);

} // namespace formats::cnc::voxels
