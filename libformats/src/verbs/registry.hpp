#pragma once

#include "base/check.hpp"
#include "workspace/format.hpp"

#include <formats/project.hpp>

#include <string>
#include <vector>

namespace formats {

/// Every format. Adding one to this list gives it every verb that its entry supports.
const Registry& all_formats();

std::vector<std::string> check_names();
const Check* find_check(std::string_view name);

} // namespace formats
