#pragma once

#include "verbs/invocation.hpp"

namespace formats {

Status run_trace(Invocation& call);

} // namespace formats
