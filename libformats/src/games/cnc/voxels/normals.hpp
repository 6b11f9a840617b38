#pragma once

#include "codecs/voxel/vxl.hpp"

#include <glm/vec3.hpp>

#include <cstdint>
#include <vector>

namespace formats::cnc::voxels {

using voxel::ra2_normals;
using voxel::ts_normals;
inline constexpr std::uint8_t last_normals_mode = 4;
/// From here on, an index is lit neutrally whatever the table.
inline constexpr std::uint8_t first_neutral_normal = 253;

/// The unit vectors of a normals mode; none for 0 and for modes that the engine lacks.
const std::vector<glm::vec3>& normal_table(std::uint8_t mode);

/// Gives the section this mode, and each voxel the entry nearest to the slope around it.
void compute_normals(voxel::VxlSection& section, std::uint8_t mode);

} // namespace formats::cnc::voxels
