#pragma once

#include "workspace/format.hpp"

namespace formats::cnc {

const Format& ini_format();

} // namespace formats::cnc
