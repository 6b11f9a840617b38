#pragma once

#include "games/cnc/checks/inspection.hpp"

#include <vector>

namespace formats::cnc::turrets {

/// How a building names its turret and barrel.
extern const IniChecks naming_checks;
/// Charge animations, plugs and the wall tower.
extern const IniChecks upgrade_checks;
/// The VXL and HVA files that buildings and vehicles load.
extern const IniChecks model_checks;

/// All types of the kind, or for an overlay those that it has a section for.
std::vector<const Type*> types_to_inspect(const Inspection& inspection, Kind kind);

/// Whether the name should be that of an AnimType, and is not.
bool is_unknown_anim(const Inspection& inspection, std::string_view name);

} // namespace formats::cnc::turrets
