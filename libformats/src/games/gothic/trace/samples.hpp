#pragma once

#include "games/gothic/trace/stage.hpp"

namespace formats::gothic::tracing {

/// Samples a finished run: the VOBs that were asked for, every mover that took part, and riders.
void write_samples(const Stage& stage, const std::vector<std::uint32_t>& subjects, double duration,
                   double step);

} // namespace formats::gothic::tracing
