#pragma once

#include "verbs/invocation.hpp"

namespace formats {

/// The first operand is `list`, `extract` or `pack`.
Status run_archive(Invocation& call);

} // namespace formats
