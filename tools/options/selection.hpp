#pragma once

#include "options/arguments.hpp"
#include <formats/query.hpp>

namespace modfile {

std::vector<Parameter> selection_parameters();
formats::Selection read_selection(const Arguments& arguments);

} // namespace modfile
