#pragma once

#include "games/arma/haunt.hpp"

#include <span>

namespace formats {
struct ScenarioEvent;
}

namespace formats::arma {

/// Adds the events of `--event` and of a scenario file to a haunt's own. One with no target is for
/// each of the traced skulls.
void add_extra_events(Haunt& haunt, std::span<const ScenarioEvent> events,
                      const std::vector<const Skull*>& traced);

} // namespace formats::arma
