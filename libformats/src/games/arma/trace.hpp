#pragma once

#include "workspace/format.hpp"

namespace formats::arma {

std::vector<Parameter> trace_parameters();
void trace_haunt(const Job& job, std::span<const Input> inputs, const Scenario& scenario, Trace& trace);

} // namespace formats::arma
