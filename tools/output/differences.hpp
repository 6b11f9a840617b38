#pragma once

#include "commands/invocation.hpp"
#include <formats/diff.hpp>

namespace modfile {

/// As text or JSON, by `--format`.
void write_differences(Invocation& call, const std::vector<formats::Difference>& differences);

/// For files that cannot be compared by meaning.
void write_changed_lines(formats::Sink& out, std::string before, std::string after);

} // namespace modfile
