#pragma once

#include "games/quake/level.hpp"

namespace formats::quake {

/// Each targetname, in its exact letter case, and the keys that target it. The level must outlive it.
ReferenceIndex index_level(const Level& level);

} // namespace formats::quake
