#pragma once

#include "verbs/invocation.hpp"

namespace formats {

Status run_edit(Invocation& call);

} // namespace formats
