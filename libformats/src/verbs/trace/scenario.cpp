#include "verbs/trace/scenario.hpp"

#include "base/json/text.hpp"
#include "base/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace formats {
namespace {

/// Within these, times keep their nanoseconds in a double.
struct TimeRange {
    double min;
    double max;
    std::string_view wording;

    [[nodiscard]] bool holds(double seconds) const { return seconds >= min && seconds <= max; }
};
constexpr TimeRange any_time{0, 1e6, "seconds from 0 to 1000000"};
constexpr TimeRange any_step{1e-6, 1e6, "seconds from 0.000001 to 1000000"};

double read_seconds(const JsonValue& value, const TimeRange& range) {
    if (!value.is(JsonValue::Type::number) || !range.holds(value.number())) {
        value.expected(range.wording);
    }
    return value.number();
}

double parse_seconds(std::string_view option, std::string_view text, const TimeRange& range) {
    const auto seconds = parse_real(trim(text));
    if (!seconds || !range.holds(*seconds)) {
        throw Error(fmt::format("--{}: expected {}, found {}", option, range.wording, in_quotes(text)));
    }
    return *seconds;
}

ScenarioEvent read_event(const JsonValue& object) {
    ScenarioEvent event{.time = read_seconds(object.at("time"), any_time),
                        .name = std::string(object.at("event").string()),
                        .place = object.place()};
    for (const JsonMember& member : object.members()) {
        if (member.key == "target") {
            event.target = member.value.string();
        } else if (member.key != "time" && member.key != "event") {
            event.values.given.push_back({std::string(member.key), typed_text(member.value)});
        }
    }
    return event;
}

Scenario read_file(const JsonValue& root) {
    root.check_version();
    root.allow_only({"$schema", "version", "ids", "duration", "step", "events", "setup"});
    Scenario scenario{.setup = root.find("setup")};
    if (const auto ids = root.find("ids")) {
        for (const JsonValue& id : ids->items()) {
            scenario.ids.emplace_back(id.string());
        }
    }
    if (const auto duration = root.find("duration")) {
        scenario.duration = read_seconds(*duration, any_time);
    }
    if (const auto step = root.find("step")) {
        scenario.step = read_seconds(*step, any_step);
    }
    if (const auto events = root.find("events")) {
        std::ranges::transform(events->items(), std::back_inserter(scenario.events), read_event);
    }
    return scenario;
}

/// The target is all that follows the second colon, since a record's key may have colons in it.
ScenarioEvent parse_event(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ':');
    if (parts.size() < 2 || trim(parts[1]).empty()) {
        throw Error("--event: expected TIME:NAME[=VALUE][:TARGET], found " + in_quotes(text));
    }
    const std::size_t equals = parts[1].find('=');
    ScenarioEvent event{.time = parse_seconds("event", parts[0], any_time),
                        .name = std::string(trim(parts[1].substr(0, equals)))};
    if (equals != std::string_view::npos) {
        event.values.given.push_back({"value", std::string(trim(parts[1].substr(equals + 1)))});
    }
    if (parts.size() > 2) {
        event.target = trim(text.substr(parts[0].size() + parts[1].size() + 2));
    }
    return event;
}

} // namespace

Scenario read_scenario(const std::optional<JsonDocument>& file, const Arguments& arguments) {
    Scenario scenario = file ? read_file(file->root()) : Scenario{};
    if (arguments.has("id")) {
        scenario.ids = arguments.all("id");
    }
    if (const auto duration = arguments.text("duration")) {
        scenario.duration = parse_seconds("duration", *duration, any_time);
    }
    if (const auto step = arguments.text("step")) {
        scenario.step = parse_seconds("step", *step, any_step);
    }
    std::ranges::transform(arguments.all("event"), std::back_inserter(scenario.events), parse_event);
    std::ranges::stable_sort(scenario.events, {}, &ScenarioEvent::time);
    return scenario;
}

} // namespace formats
