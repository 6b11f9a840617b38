#pragma once

#include "workspace/trace.hpp"

namespace formats {

/// Within these, times keep their nanoseconds in a double.
struct TimeRange {
    double min;
    double max;
    std::string_view wording;

    [[nodiscard]] bool holds(double seconds) const { return seconds >= min && seconds <= max; }
};
inline constexpr TimeRange any_time{0, 1e6, "seconds from 0 to 1000000"};
inline constexpr TimeRange any_step{1e-6, 1e6, "seconds from 0.000001 to 1000000"};

/// The stated events join those of the file; the other stated settings replace the file's.
/// The file must outlive the scenario.
Scenario read_scenario(const std::optional<JsonDocument>& file, const Scenario& stated);

} // namespace formats
