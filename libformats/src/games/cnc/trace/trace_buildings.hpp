#pragma once

#include "workspace/format.hpp"

namespace formats::cnc {

/// Shows the turrets of the scenario's buildings, in the one mod that the inputs make up.
void trace_buildings(const Job& job, std::span<const Input> inputs, const Scenario& scenario, Trace& trace);

} // namespace formats::cnc
