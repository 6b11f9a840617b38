#pragma once

#include "verbs/select/selection.hpp"

namespace formats {

/// `--scale Strength=1.1` is {"scale", "Strength", "1.1"}.
struct FieldOperation {
    std::string name;
    std::string field;
    std::string text;
};

/// One selection and what is done to it, in the order of these members. After a copy, the rest is
/// done to the copy.
struct Step {
    Place place; ///< In the script, if it is from one.
    Selection selection;
    std::optional<std::string> copy;
    std::vector<FieldOperation> field_operations;
    std::optional<Vec3> move;
    std::optional<std::string> rename;
    bool deletes = false;
};

/// The options that select and change records: all that a line of a script may hold.
std::vector<Parameter> step_parameters();

Step read_step(const Arguments& arguments);

/// A step for each line, written as on the command line. `#` starts a comment.
std::vector<Step> read_script(const Source& script);

} // namespace formats
