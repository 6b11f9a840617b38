#pragma once

#include "workspace/format_options.hpp"

#include <glm/mat4x4.hpp>

#include <cstdint>
#include <optional>

// The options that previews, exports and imports share.
namespace formats::cnc::voxels {

/// From the game's axes to those of a mesh file. glTF's, and by default OBJ's, have y up and z forward.
glm::mat4 mesh_axes(bool is_z_up);

/// The mode that `--normals` asks for.
std::optional<std::uint8_t> wanted_normals(const VoxelImport& options);

} // namespace formats::cnc::voxels
