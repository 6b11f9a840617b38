#pragma once

#include "workspace/format.hpp"

namespace formats::cnc {

const Format& mix_format();

} // namespace formats::cnc
