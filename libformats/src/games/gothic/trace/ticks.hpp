#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace formats::gothic::tracing {

/// Microseconds. Whole numbers, so that things which are meant to happen at once do.
using Ticks = std::int64_t;

inline constexpr Ticks ticks_per_second = 1'000'000;

/// A negative time or NaN is none at all; a huge one is cut so that sums cannot overflow.
inline Ticks to_ticks(double seconds) {
    constexpr double longest = 1e7;
    return seconds > 0 ? std::llround(std::min(seconds, longest) * ticks_per_second) : 0;
}

inline double to_seconds(Ticks ticks) {
    return static_cast<double>(ticks) / ticks_per_second;
}

} // namespace formats::gothic::tracing
