#pragma once

#include "verbs/invocation.hpp"

namespace formats {

/// Lists the checks, or explains the one that is named.
Status run_checks(Invocation& call);

} // namespace formats
