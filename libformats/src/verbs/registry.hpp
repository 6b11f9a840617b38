#pragma once

#include "base/check.hpp"
#include "workspace/format.hpp"

#include <string>
#include <vector>

namespace formats {

/// Every format. Adding one to this list gives it every verb that its entry supports.
const Registry& all_formats();

/// Sorted by name.
std::vector<const Check*> all_checks();
std::vector<std::string> check_names();
const Check* find_check(std::string_view name);

std::vector<std::string> engine_names();

std::string_view version();

} // namespace formats
