#include "games/cnc/voxels/options.hpp"

#include "games/cnc/voxels/normals.hpp"

namespace formats::cnc::voxels {

glm::mat4 mesh_axes(bool is_z_up) {
    return is_z_up ? glm::mat4(1) : glm::mat4({0, 0, 1, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 0, 1});
}

std::optional<std::uint8_t> wanted_normals(const VoxelImport& options) {
    const auto game = options.normals;
    return game ? std::optional(game == VoxelImport::Normals::ts ? ts_normals : ra2_normals) : std::nullopt;
}

} // namespace formats::cnc::voxels
