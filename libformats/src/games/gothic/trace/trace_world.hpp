#pragma once

#include "workspace/format.hpp"

namespace formats::gothic {

/// Sends the scenario's events into the one world among the inputs that has its VOBs.
void trace_world(const Job& job, std::span<const Input> inputs, const Scenario& scenario, Trace& trace);

} // namespace formats::gothic
