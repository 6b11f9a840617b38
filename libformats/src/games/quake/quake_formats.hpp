#pragma once

#include "workspace/workspace.hpp"

namespace formats::quake {

/// `.map`, `.ent`, `.bsp` and `.sav`.
Registry entity_formats();

} // namespace formats::quake
