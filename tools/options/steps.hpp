#pragma once

#include "options/arguments.hpp"
#include <formats/edit.hpp>

namespace modfile {

/// The options that select and change records: all that a line of a script may hold.
std::vector<Parameter> step_parameters();

formats::Step read_step(const Arguments& arguments);

/// A step for each line, written as on the command line. `#` starts a comment.
std::vector<formats::Step> read_script(const std::string& path, std::string bytes);

} // namespace modfile
