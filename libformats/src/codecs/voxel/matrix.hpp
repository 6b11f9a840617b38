#pragma once

#include "base/json/reader.hpp"

#include <array>
#include <cstddef>

namespace formats::voxel {

using Point = std::array<float, 3>;

/// Three rows of four, for column vectors: each row ends with its translation.
using Matrix = std::array<float, 12>;

inline constexpr Matrix identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};

/// A Point or a Matrix from JSON.
template <class Floats> Floats read_floats(const JsonValue& list) {
    Floats floats{};
    const auto items = list.items(floats.size());
    for (std::size_t i = 0; i < floats.size(); ++i) {
        floats[i] = items[i].exact();
    }
    return floats;
}

} // namespace formats::voxel
