#include "games/cnc/voxels/options.hpp"

#include "games/cnc/voxels/normals.hpp"

#include <algorithm>

namespace formats::cnc::voxels {

std::vector<Parameter> parameters_named(std::initializer_list<std::string_view> names) {
    std::vector<Parameter> parameters{
        {"palette", "FILE", "The unit palette of a voxel model, such as unittem.pal"},
        {"house-colour", "RRGGBB", "Show house colour as this; on import, turn its shades into house colour"},
        {"vpl", "FILE", "Light a preview through this table (default: the mod's or game's voxels.vpl)"},
        {"facing", "N", "Where a preview faces: 0 is north, 8 east (default), up to 31"},
        {"facings", "N", "Draw a sheet of this many facings"},
        {"turret-turn", "N", "Turn the turret clockwise from the hull, in 32nds of a circle"},
        {"pitch", "DEGREES", "Raise the barrel, or a lone model's nose"},
        {"frame", "N", "The HVA frame to show, from 0"},
        {"zoom", "N", "Pixels of a preview to one of the game (default 4)"},
        {"up", "AXIS", "The upward axis of an OBJ file (default y)", {"y", "z"}},
        {"size", "CELLS", "The longest side of an imported mesh (default: one cell a unit)"},
        {"fill", "KIND", "Whether an imported mesh is filled in (default solid)", {"solid", "shell"}},
        {"normals", "GAME", "Compute a voxel model's normals for this game's table", {"ts", "ra2"}},
        {"like", "FILE", "The VXL that a .vox came from: keep its normals, bounds and HVA"},
    };
    std::erase_if(parameters, [&](const Parameter& parameter) {
        return std::find(names.begin(), names.end(), parameter.name) == names.end();
    });
    return parameters;
}

glm::mat4 mesh_axes(bool is_z_up) {
    return is_z_up ? glm::mat4(1) : glm::mat4({0, 0, 1, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 0, 1});
}

std::optional<std::uint8_t> wanted_normals(const Arguments& arguments) {
    const auto game = arguments.text("normals");
    return game ? std::optional(game == "ts" ? ts_normals : ra2_normals) : std::nullopt;
}

} // namespace formats::cnc::voxels
