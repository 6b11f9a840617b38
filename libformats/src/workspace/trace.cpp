#include "workspace/trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace formats {
namespace {

[[noreturn]] void fail_too_long(std::string_view found) {
    throw Error(fmt::format("expected at most 10 million samples and events, found {}; give a shorter "
                            "--duration or a longer --step",
                            found));
}

} // namespace

void Trace::count_one() {
    if (++count_ > max_trace_samples) {
        fail_too_long("more");
    }
}

std::size_t Trace::add_track(std::string id, std::vector<std::string> columns) {
    tracks_.push_back({std::move(id), std::move(columns)});
    return tracks_.size() - 1;
}

void Trace::sample(std::size_t track, double time, const std::optional<Vec3>& position, Value::List values) {
    count_one();
    Track& to = tracks_.at(track);
    values.resize(to.columns.size());
    to.times.push_back(time);
    to.positions.push_back(position);
    std::ranges::move(values, std::back_inserter(to.cells));
}

void Trace::event(TraceEvent event) {
    count_one();
    events_.push_back(std::move(event));
}

void Trace::assume(std::string assumption) {
    if (std::ranges::find(assumptions_, assumption) == assumptions_.end()) {
        assumptions_.push_back(std::move(assumption));
    }
}

std::size_t count_steps(double duration, double step, std::size_t track_count) {
    // A step typed as 0.0166667 is meant to fit 180 times into 3 s.
    constexpr double rounding = 1e-5;
    const double ratio = duration / step;
    const double steps = std::floor(ratio + std::min(0.5, ratio * rounding));
    const double samples = (steps + 1) * static_cast<double>(std::max<std::size_t>(1, track_count));
    if (!(samples <= static_cast<double>(max_trace_samples))) {
        fail_too_long(fmt::format("{:.4g} samples", samples));
    }
    return static_cast<std::size_t>(steps);
}

} // namespace formats
