#pragma once

#include "base/check.hpp"

#include <vector>

namespace formats {
class Report;
struct Settings;
} // namespace formats

namespace formats::cnc {

class MixArchive;

std::vector<const Check*> mix_checks();

void check_mix(const MixArchive& archive, const Settings& settings, Report& report);

} // namespace formats::cnc
