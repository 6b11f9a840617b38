#pragma once

#include "workspace/format.hpp"

namespace formats::gothic {

/// ZenGin archives, and the files that convert to them.
Registry archive_formats();

} // namespace formats::gothic
