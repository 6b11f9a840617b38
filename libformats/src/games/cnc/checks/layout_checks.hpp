#pragma once

#include "base/check.hpp"
#include "games/cnc/layout/mod_layout.hpp"

namespace formats::cnc {

extern const Check unincluded_file;

/// Reports the files that are unreadable, skipped, or left out of the mod that they are written for.
void check_layout(const ModLayout& layout, Report& report);

} // namespace formats::cnc
