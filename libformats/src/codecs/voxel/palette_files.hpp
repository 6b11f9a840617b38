#pragma once

#include "base/colour.hpp"
#include "base/io/source.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace formats::voxel {

/// A `.pal` file: 256 colours of six bits a channel. One saved with eight bits is taken as it is.
Palette read_pal(const Source& source);

/// For each light level, the palette index that each colour is drawn with.
using LightTable = std::vector<std::array<std::uint8_t, 256>>;

/// A `.vpl` file. The table has at least one level.
LightTable read_vpl(const Source& source);

} // namespace formats::voxel
