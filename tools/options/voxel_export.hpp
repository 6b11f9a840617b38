#pragma once

#include "options/arguments.hpp"
#include <formats/convert.hpp>

namespace modfile {

/// The options that `convert` and `turrets --export` share. Only a whole unit has a turret to turn.
std::vector<Parameter> voxel_export_parameters(bool with_turret);
formats::ConvertOptions read_voxel_export(const Arguments& arguments);

} // namespace modfile
