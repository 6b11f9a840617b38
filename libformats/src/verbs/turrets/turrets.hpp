#pragma once

#include "verbs/invocation.hpp"

#include <vector>

namespace formats {

/// `--export`, `--to` and the options of what is exported.
std::vector<Parameter> turret_export_parameters();

Status run_turrets(Invocation& call);

} // namespace formats
