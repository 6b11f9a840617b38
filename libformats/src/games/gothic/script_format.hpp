#pragma once

#include "workspace/format.hpp"

namespace formats::gothic {

/// Daedalus scripts, which are only checked against the worlds around them.
const Format& script_format();

} // namespace formats::gothic
