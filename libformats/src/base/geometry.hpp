#pragma once

#include "base/text/numbers.hpp"

#include <cmath>

namespace formats {

inline Vec3 offset_between(const Vec3& from, const Vec3& to) {
    return {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
}

inline bool is_finite_point(const Vec3& point) {
    return std::isfinite(point[0]) && std::isfinite(point[1]) && std::isfinite(point[2]);
}

inline double distance_between(const Vec3& a, const Vec3& b) {
    const Vec3 offset = offset_between(a, b);
    return std::sqrt(offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2]);
}

} // namespace formats
