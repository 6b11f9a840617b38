#pragma once

#include "verbs/invocation.hpp"

namespace formats {

Status run_query(Invocation& call);

} // namespace formats
