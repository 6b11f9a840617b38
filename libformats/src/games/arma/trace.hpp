#pragma once

#include "workspace/format.hpp"

namespace formats::arma {

void trace_haunt(const Job& job, std::span<const Input> inputs, const Scenario& scenario, Trace& trace);

} // namespace formats::arma
