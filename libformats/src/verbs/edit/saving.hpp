#pragma once

#include "verbs/invocation.hpp"

namespace formats {

/// Writes the changed files where `--in-place` or `-o` says, all or none, and returns their paths.
std::vector<std::string> save_edits(Invocation& call, const std::vector<Input>& inputs,
                                    const std::vector<Source>& changed);

} // namespace formats
