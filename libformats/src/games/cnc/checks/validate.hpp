#pragma once

#include "workspace/format.hpp"

namespace formats::cnc {

std::vector<const Check*> ini_checks();

/// Sorts the inputs into mods, and checks each mod and then each of its overlays alone on it.
void validate_ini(const Job& job, std::span<const Input> inputs, Report& report);

} // namespace formats::cnc
