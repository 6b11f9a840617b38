#pragma once

#include "workspace/format.hpp"

namespace formats::quake {

void trace_entities(const Job& job, std::span<const Input> inputs, const Scenario& scenario, Trace& trace);

} // namespace formats::quake
