#include "verbs/trace/scenario.hpp"

#include "base/json/text.hpp"

#include <algorithm>

namespace formats {
namespace {

double read_seconds(const JsonValue& value, const TimeRange& range) {
    if (!value.is(JsonValue::Type::number) || !range.holds(value.number())) {
        value.expected(range.wording);
    }
    return value.number();
}

ScenarioEvent read_event(const JsonValue& object) {
    ScenarioEvent event{.time = read_seconds(object.at("time"), any_time),
                        .name = std::string(object.at("event").string()),
                        .place = object.place()};
    for (const JsonMember& member : object.members()) {
        if (member.key == "target") {
            event.target = member.value.string();
        } else if (member.key != "time" && member.key != "event") {
            event.values.push_back({std::string(member.key), typed_text(member.value)});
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

} // namespace

Scenario read_scenario(const std::optional<JsonDocument>& file, const Scenario& stated) {
    Scenario scenario = file ? read_file(file->root()) : Scenario{};
    if (!stated.ids.empty()) {
        scenario.ids = stated.ids;
    }
    scenario.duration = stated.duration ? stated.duration : scenario.duration;
    scenario.step = stated.step ? stated.step : scenario.step;
    scenario.options = stated.options;
    scenario.events.insert(scenario.events.end(), stated.events.begin(), stated.events.end());
    std::ranges::stable_sort(scenario.events, {}, &ScenarioEvent::time);
    return scenario;
}

} // namespace formats
