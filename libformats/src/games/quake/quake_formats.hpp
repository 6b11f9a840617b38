#pragma once

#include "workspace/project.hpp"

namespace formats::quake {

/// `.map`, `.ent`, `.bsp` and `.sav`.
Registry entity_formats();

} // namespace formats::quake
