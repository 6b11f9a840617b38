#pragma once

#include "base/check.hpp"

#include <vector>

namespace formats {
class Report;
}

namespace formats::cnc {

class MixArchive;

std::vector<const Check*> mix_checks();

void check_mix(const MixArchive& archive, Report& report);

} // namespace formats::cnc
