#pragma once

#include "options/arguments.hpp"
#include "verbs/select/selection.hpp"

namespace modfile {

std::vector<Parameter> selection_parameters();
formats::Selection read_selection(const Arguments& arguments);

} // namespace modfile
