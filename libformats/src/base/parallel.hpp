#pragma once

#include <cstddef>
#include <functional>

namespace formats {

/// Runs `task(0)` to `task(count - 1)` on all cores. If some throw, all still run, and the
/// exception of the lowest index is thrown on, so the outcome does not depend on timing.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

/// The same for work too small to hand out singly: runs `task(first, end)`, a few thousand at a time.
void parallel_ranges(std::size_t count, const std::function<void(std::size_t, std::size_t)>& task);

} // namespace formats
