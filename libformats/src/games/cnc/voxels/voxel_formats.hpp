#pragma once

#include "workspace/format.hpp"

namespace formats::cnc {

/// VXL and HVA, and the files that convert to them.
Registry voxel_formats();

} // namespace formats::cnc
