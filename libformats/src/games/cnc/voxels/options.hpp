#pragma once

#include "base/arguments.hpp"

#include <glm/mat4x4.hpp>

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

// The options that previews, exports and imports share.
namespace formats::cnc::voxels {

/// The descriptions of these options.
std::vector<Parameter> parameters_named(std::initializer_list<std::string_view> names);

/// From the game's axes to those of a mesh file. glTF's, and by default OBJ's, have y up and z forward.
glm::mat4 mesh_axes(bool is_z_up);

/// The mode that `--normals` asks for.
std::optional<std::uint8_t> wanted_normals(const Arguments& arguments);

} // namespace formats::cnc::voxels
