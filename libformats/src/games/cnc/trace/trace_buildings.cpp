#include "games/cnc/trace/trace_buildings.hpp"

#include "base/text/near_names.hpp"
#include "games/cnc/layout/mod_layout.hpp"
#include "games/cnc/trace/turret.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace formats::cnc {
namespace {

using namespace tracing;

/// With no duration, the last state is shown for this long.
constexpr double closing_seconds = 1;
constexpr double longest_charge_seconds = 3600;

enum class Action : std::uint8_t { build, facing, charge, discharge, damage, repair, plug, unplug };

Action action_of(const ScenarioEvent& event) {
    return static_cast<Action>(find_event_name(
        event, {"build", "facing", "charge", "discharge", "damage", "repair", "plug", "unplug"}));
}

Mod load_only_mod(IniFiles& store, std::span<const Input> inputs) {
    ModLayout layout = find_mods(store, inputs);
    if (!layout.unreadable.empty()) {
        throw Error(layout.unreadable.front());
    }
    std::vector<ModFiles>& mods = layout.mods;
    std::erase_if(mods, [&](const ModFiles& mod) { return mod.lacks_base && layout.named.empty(); });
    if (mods.empty()) {
        throw Error({.file = inputs.front().path}, "expected a rules file, found none");
    }
    if (mods.size() > 1) {
        throw Error(fmt::format("expected one mod, found {} and {}; name the one to trace",
                                mods[0].rules.front()->path(), mods[1].rules.front()->path()));
    }
    Mod mod = load_mod(store, mods.front()).mod;
    for (const IniFilePtr& file : layout.named) {
        if (std::ranges::count(mods.front().overlays, file) > 0) {
            mod = with_overlay(store, mod, file);
        }
    }
    return mod;
}

std::string id_of(const Mod& mod, const Type& type) {
    return mod.base_file().unicode(type.id);
}

std::vector<const Type*> buildings_named(const Mod& mod, std::string_view pattern, const Place& place) {
    std::vector<const Type*> found;
    std::vector<std::string> ids;
    for (const Type* type : mod.types(Kind::building)) {
        ids.push_back(id_of(mod, *type));
        if (glob_match(pattern, ids.back())) {
            found.push_back(type);
        }
    }
    if (found.empty()) {
        throw Error(place, unknown_name("building", pattern, ids));
    }
    return found;
}

std::string required_value(const ScenarioEvent& event, std::string_view example) {
    const std::optional<std::string> value = event.value();
    if (!value) {
        fail_event(event, fmt::format("expected a value, as in {}={}, found none", event.name, example));
    }
    return *value;
}

std::int32_t facing_in(const ScenarioEvent& event) {
    const std::string text = required_value(event, "8");
    const auto facing = parse_integer(text);
    if (!facing || *facing < 0 || *facing >= facing_count) {
        fail_event(event, "expected a facing from 0 (north) clockwise to 31, found " + in_quotes(text));
    }
    return static_cast<std::int32_t>(*facing);
}

/// Hit points, or a percentage of the building's strength.
std::int64_t points_in(const ScenarioEvent& event, const Turret& turret, std::int32_t fallback) {
    const std::optional<std::string> text = event.value();
    if (!text) {
        return fallback;
    }
    const bool is_share = text->ends_with('%');
    const auto number = parse_real(std::string_view(*text).substr(0, text->size() - (is_share ? 1 : 0)));
    if (!number || !(*number >= 0 && *number <= 1e9)) {
        fail_event(event,
                   "expected hit points or a percentage, such as 200 or 60%, found " + in_quotes(*text));
    }
    return std::llround(is_share ? *number * turret.strength() / 100 : *number);
}

void apply(const Mod& mod, const ScenarioEvent& event, Turret& turret) {
    turret.advance_to(event.time);
    turret.log(to_lower(event.name), event.value().value_or(""));
    switch (action_of(event)) {
    case Action::build:
        turret.finish_construction();
        break;
    case Action::facing:
        turret.face(facing_in(event));
        break;
    case Action::charge:
        turret.charge();
        break;
    case Action::discharge:
        turret.discharge();
        break;
    case Action::damage:
        turret.change_health(-points_in(event, turret, turret.damage_until_yellow()));
        break;
    case Action::repair:
        turret.change_health(points_in(event, turret, turret.strength()));
        break;
    case Action::plug:
        turret.plug(
            read_building(mod, *buildings_named(mod, required_value(event, "GAVULC"), event.place).front()));
        break;
    case Action::unplug:
        turret.unplug();
        break;
    }
    turret.log_drawing();
}

/// A building and the events that it gets.
struct Story {
    const Type* building;
    std::vector<ScenarioEvent> events;
};

/// `1:plug:GAVULC` can only mean a value, since that event must have one, and so can `1:damage:50%`.
ScenarioEvent checked_event(ScenarioEvent event) {
    const Action action = action_of(event);
    const bool needs_value = action == Action::facing || action == Action::plug;
    const bool takes_value = needs_value || action == Action::damage || action == Action::repair;
    allow_event_values(event, takes_value ? std::vector<std::string>{"value"} : std::vector<std::string>{});
    const bool is_amount = takes_value && event.target.find_first_not_of("0123456789.%") == std::string::npos;
    if ((needs_value || is_amount) && !event.value() && !event.target.empty()) {
        event.values.push_back({"value", event.target});
        event.target.clear();
    }
    return event;
}

std::vector<Story> stories_of(const Mod& mod, const Scenario& scenario) {
    std::vector<Story> stories;
    const auto story_of = [&](const Type* building) -> Story& {
        const auto known = std::ranges::find(stories, building, &Story::building);
        return known != stories.end() ? *known : stories.emplace_back(Story{building});
    };
    for (const std::string& id : scenario.ids) {
        std::ranges::for_each(buildings_named(mod, id, {}), story_of);
    }
    std::vector<const Type*> selected;
    std::ranges::transform(stories, std::back_inserter(selected), &Story::building);
    for (const ScenarioEvent& given : scenario.events) {
        const ScenarioEvent event = checked_event(given);
        if (event.target.empty() && selected.empty()) {
            fail_event(event, "expected --id or a target to say which building, found neither");
        }
        for (const Type* building :
             event.target.empty() ? selected : buildings_named(mod, event.target, event.place)) {
            story_of(building).events.push_back(event);
        }
    }
    if (stories.empty()) {
        throw Error(
            "expected --id with the building to trace; `modfile turrets` lists those that have a turret");
    }
    return stories;
}

Turret place_building(const Mod& mod, const Story& story, Trace& trace) {
    Turret turret(mod, read_building(mod, *story.building), trace);
    if (std::ranges::count(story.events, Action::build, action_of) == 0) {
        trace.assume("With no build event, construction has just finished at time 0.");
        turret.finish_construction();
    }
    turret.log_drawing();
    return turret;
}

/// Plays the stories through on a trace that is thrown away.
double time_until_rest(const Mod& mod, const std::vector<Story>& stories) {
    double end = 0;
    for (const Story& story : stories) {
        Trace rehearsal;
        Turret turret = place_building(mod, story, rehearsal);
        std::ranges::for_each(story.events, [&](const ScenarioEvent& event) { apply(mod, event, turret); });
        const double last_event = story.events.empty() ? 0 : story.events.back().time;
        end = std::max({end, last_event,
                        std::min(turret.charged_at().value_or(0), last_event + longest_charge_seconds)});
    }
    return end + closing_seconds;
}

void name_assumptions(const Mod& mod, const Building& building, Trace& trace) {
    trace.assume("There are 15 game frames to the second. A building starts at full health, facing north.");
    if (family_of(mod.engine()) != Engine::ts) {
        trace.assume(
            "Red Alert 2 picks the frame by facing alone. All else follows Tiberian Sun, and was not "
            "compared with that game.");
    }
    if (mod.art() == nullptr) {
        trace.assume("There is no art file, so ChargeAnim counts as no.");
    }
    if (building.host != nullptr) {
        trace.assume(
            fmt::format("{0} stands alone here. To see it as a plug, use --id {1} --event 0:plug={0}.",
                        building.id, id_of(mod, *building.host)));
    }
    if (building.strength < 1) {
        trace.assume("A building with no Strength has 1 hit point.");
    }
    if (!building.names.turret.empty() || !building.names.barrel.empty()) {
        trace.assume("The voxel models exist and are loaded; validate checks that.");
    }
    if (!building.damaged_anim.name.empty() &&
        mod.rules_value(*building.type, "TurretAnimDamaged") == nullptr) {
        trace.assume("TurretAnimDamaged, where it is not set, is the first TurretAnim that the engine read.");
    }
}

void tell(const Mod& mod, const Story& story, double duration, double step, Trace& trace) {
    Turret turret = place_building(mod, story, trace);
    name_assumptions(mod, turret.building(), trace);
    const std::size_t track = trace.add_track(turret.building().id, Turret::columns());
    trace.sample(track, 0, std::nullopt, turret.cells());

    auto event = story.events.begin();
    const auto run_until = [&](double time) {
        for (; event != story.events.end() && event->time <= time + 1e-9; ++event) {
            apply(mod, *event, turret);
        }
        turret.advance_to(time);
    };
    for (std::size_t index = 1, steps = count_steps(duration, step, 1); index <= steps; ++index) {
        const double time = static_cast<double>(index) * step;
        run_until(time);
        trace.sample(track, time, std::nullopt, turret.cells());
    }
    run_until(duration);
}

} // namespace

void trace_buildings(const Job& job, std::span<const Input> inputs, const Scenario& scenario, Trace& trace) {
    if (scenario.setup) {
        scenario.setup->fail("a trace of buildings takes no setup");
    }
    IniFiles store(job);
    const Mod mod = load_only_mod(store, inputs);
    const std::vector<Story> stories = stories_of(mod, scenario);
    const double duration = scenario.duration.value_or(time_until_rest(mod, stories));
    const double step = scenario.step.value_or(1 / frames_per_second);
    count_steps(duration, step, stories.size());
    for (const Story& story : stories) {
        tell(mod, story, duration, step, trace);
    }
}

} // namespace formats::cnc
