#pragma once

#include "workspace/format.hpp"

namespace formats::gothic {

const Format& vdf_format();

} // namespace formats::gothic
