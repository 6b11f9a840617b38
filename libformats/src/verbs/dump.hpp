#pragma once

#include "verbs/invocation.hpp"

namespace formats {

Status run_dump(Invocation& call);

} // namespace formats
