#include "workspace/trace.hpp"

#include "base/text/near_names.hpp"
#include "base/text/text.hpp"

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

/// To the nanosecond, so that three steps of 0.1 s are 0.3 s.
double tidy_time(double time) {
    constexpr double per_second = 1e9;
    return std::round(time * per_second) / per_second;
}

} // namespace

std::optional<std::string> ScenarioEvent::value(std::string_view key) const {
    const auto last = std::ranges::find(values.rbegin(), values.rend(), key, &EventValue::key);
    return last == values.rend() ? std::nullopt : std::optional(last->text);
}

void fail_event(const ScenarioEvent& event, std::string_view message) {
    throw Error(event.place, fmt::format("event {} at {} s: {}", in_quotes(event.name),
                                         format_number(event.time), message));
}

std::size_t find_event_name(const ScenarioEvent& event, const std::vector<std::string>& names) {
    const auto found = std::ranges::find_if(
        names, [&](const std::string& name) { return equal_any_case(name, event.name); });
    if (found == names.end()) {
        throw Error(event.place, unknown_name("event", event.name, names));
    }
    return static_cast<std::size_t>(found - names.begin());
}

void allow_event_values(const ScenarioEvent& event, const std::vector<std::string>& keys) {
    for (const EventValue& given : event.values) {
        if (std::ranges::find(keys, given.key) == keys.end()) {
            fail_event(event, keys.empty() ? "expected no value, found " + in_quotes(given.text)
                                           : unknown_name("key", given.key, keys));
        }
    }
}

std::optional<double> event_number(const ScenarioEvent& event, double min, double max) {
    const auto text = event.value();
    const auto number = text ? parse_real(trim(*text)) : std::nullopt;
    if (text && !(number && *number >= min && *number <= max)) {
        fail_event(event, fmt::format("expected a number from {} to {}, found {}", format_number(min),
                                      format_number(max), in_quotes(*text)));
    }
    return number;
}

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
    to.times.push_back(tidy_time(time));
    to.positions.push_back(position);
    std::ranges::move(values, std::back_inserter(to.cells));
}

void Trace::event(TraceEvent event) {
    count_one();
    event.time = tidy_time(event.time);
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
