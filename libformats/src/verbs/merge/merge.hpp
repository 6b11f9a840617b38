#pragma once

#include "verbs/invocation.hpp"

namespace formats {

Status run_merge(Invocation& call);

} // namespace formats
