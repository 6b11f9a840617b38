#pragma once

#include "workspace/format.hpp"

namespace formats::gothic {

std::vector<const Check*> world_checks();

/// Checks ZenGin archives of any kind, and worlds also against the mod around them.
void validate_worlds(const Job& job, std::span<const Input> inputs, Report& report);

} // namespace formats::gothic
