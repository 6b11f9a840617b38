#pragma once

#include "workspace/format.hpp"

namespace formats::arma {

std::vector<const Check*> haunt_checks();
void check_haunt(const Job& job, const Input& input, Report& report);

} // namespace formats::arma
