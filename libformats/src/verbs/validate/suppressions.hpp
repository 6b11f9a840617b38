#pragma once

#include "verbs/batches.hpp"

namespace formats {

/// Removes the findings that a comment allows, and returns how many. `modfile: allow A, B` covers
/// its own line or, standing alone, the next one that is not a comment; `modfile: allow-file A`
/// covers the file.
std::size_t remove_suppressed(Workspace& workspace, std::vector<Finding>& findings);

} // namespace formats
