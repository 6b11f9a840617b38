#include "games/arma/extra_events.hpp"

#include "base/text/text.hpp"
#include "workspace/trace.hpp"

#include <algorithm>
#include <cmath>

namespace formats::arma {
namespace {

Vec3 position_in(const ScenarioEvent& given) {
    const std::string text = given.value().value_or("");
    const std::vector<std::string_view> parts = split(text, ',');
    Vec3 position{};
    for (std::size_t axis = 0; axis < position.size(); ++axis) {
        const auto number = parts.size() == position.size() ? parse_real(trim(parts[axis])) : std::nullopt;
        if (!number || !(std::abs(*number) <= largest_number)) {
            fail_event(given,
                       "expected a position X,Y,Z, found " + (text.empty() ? "none" : in_quotes(text)));
        }
        position[axis] = *number;
    }
    return position;
}

/// A command goes by the name of its mode, which leaves the value free for its position.
Event extra_event(const ScenarioEvent& given) {
    std::vector<std::string> names{"fly", "traversal", "patrol"};
    std::ranges::remove_copy(std::vector<std::string>(action_names.begin(), action_names.end()),
                             std::back_inserter(names), "command");
    const std::string& name = names[find_event_name(given, names)];
    Event event{.time = given.time, .place = given.place};
    if (const auto action = std::ranges::find(action_names, name); action != action_names.end()) {
        event.action = static_cast<Action>(action - action_names.begin());
    } else {
        event.mode = name;
    }
    if (event.action == Action::hit) {
        event.damage = event_number(given, least_positive, largest_number).value_or(event.damage);
    } else if (event.action == Action::move_anchor ||
               (event.action == Action::command && given.value().has_value())) {
        event.position = position_in(given);
    } else if (event.action != Action::command) {
        allow_event_values(given, {});
    }
    allow_event_values(given, {"value"});
    return event;
}

} // namespace

void add_extra_events(Haunt& haunt, std::span<const ScenarioEvent> events,
                      const std::vector<const Skull*>& traced) {
    for (const ScenarioEvent& given : events) {
        Event event = extra_event(given);
        if (event.is_for_all()) {
            if (!given.target.empty()) {
                fail_event(given, "expected no target, since it holds for all skulls, found " +
                                      in_quotes(given.target));
            }
            haunt.events.push_back(std::move(event));
            continue;
        }
        for (const Skull* skull :
             given.target.empty() ? traced : skulls_named(haunt, {given.target}, given.place)) {
            event.skull = skull->id;
            haunt.events.push_back(event);
        }
    }
    std::ranges::stable_sort(haunt.events, {}, &Event::time);
}

} // namespace formats::arma
