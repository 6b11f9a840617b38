#pragma once

#include "base/text/numbers.hpp"

#include <utility>
#include <vector>

namespace formats {

using IndexPair = std::pair<std::size_t, std::size_t>;

/// Pairs points of `a` with points of `b` no farther than `reach`, the nearest first and each point
/// once, in about n log n. In a crowd, some that could be paired may be left over.
std::vector<IndexPair> nearest_pairs(const std::vector<Vec3>& a, const std::vector<Vec3>& b, double reach);

/// The same, but first for the points that all moved one way, however far, if most did: nearness would
/// shuffle a row of them.
std::vector<IndexPair> pairs_after_move(const std::vector<Vec3>& a, const std::vector<Vec3>& b, double reach);

} // namespace formats
