#pragma once

#include "games/gothic/checks/mod.hpp"
#include "games/gothic/world.hpp"

namespace formats::gothic {

/// What refers to what in the worlds, scripts and files of a mod. `loaded` are not read again.
/// Only waypoints and the mod's own items can be unused: the engine finds the rest by itself.
ReferenceIndex index_mod(const ModContext& mod, std::vector<std::shared_ptr<const World>> loaded);

/// The waypoints that the mod's own scripts give to calls, with no definitions.
ReferenceIndex index_waypoint_calls(const Scripts& scripts);

std::vector<std::shared_ptr<const ReferenceIndex>> world_references(const Job& job,
                                                                    std::span<const Input> inputs);

} // namespace formats::gothic
