#pragma once

#include "verbs/batches.hpp"

namespace formats {

/// Stages the findings' fixes and returns how many. A fix that touches an earlier one waits for
/// the next round. Members of containers and the game's own files are left alone.
std::size_t stage_fixes(Workspace& workspace, const std::vector<Input>& inputs,
                        const std::vector<Finding>& findings);

} // namespace formats
