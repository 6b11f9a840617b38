#include "games/arma/trace.hpp"

#include "base/text/near_names.hpp"
#include "base/text/text.hpp"
#include "games/arma/extra_events.hpp"
#include "games/arma/server.hpp"
#include "workspace/trace.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace formats::arma {
namespace {

constexpr double default_step = 0.5;
/// A patrol never comes to rest, so a run without a duration goes on this long after the last event.
constexpr double run_out = 60;

double last_moment(const Haunt& haunt) {
    double last = haunt.events.empty() ? 0 : haunt.events.back().time;
    for (const Player& player : haunt.players) {
        last = std::max({last, player.joins, player.route.back().time});
    }
    return last;
}

void state_assumptions(const Haunt& haunt, Trace& trace) {
    const Model& model = haunt.model;
    const auto has = [&](Action action) {
        return std::ranges::count(haunt.events, action, &Event::action) != 0;
    };
    const auto is_flight = [](const Event& event) { return equal_any_case(event.mode, "fly"); };
    trace.assume("This models the mod's documented rules, and was not compared with the mod.");
    trace.assume(fmt::format(
        "The server ticks every {} s. Speeds are constant, and there is no latency, terrain or obstacle.",
        model.tick));
    trace.assume(
        fmt::format("Patrol points are uniform on a level disc, with no pause, from seed {}.", haunt.seed));
    if (std::ranges::any_of(haunt.events, is_flight)) {
        trace.assume(
            "A flight is a parabola that peaks 50 m above the higher end, at fly_speed. Patrol follows.");
    }
    if (has(Action::command)) {
        trace.assume(fmt::format("A command ends a chase. Its position {} the centre of the patrol; without "
                                 "one it means the prop.",
                                 model.command_moves_anchor ? "becomes" : "does not become"));
    }
    if (!haunt.players.empty()) {
        trace.assume("The nearest visible player within 50 m, inclusive and in 3D, is hunted until hidden or "
                     "farther away.");
        trace.assume(
            fmt::format("A chase gets a new target when the player has moved {} m.", retarget_distance));
        trace.assume(fmt::format(
            "A scare is {} m before the face for {} s. A traversal home follows, and no hunt for {} s.",
            model.face_distance, model.scare_pause, model.cooldown));
    }
    if (has(Action::move_anchor)) {
        trace.assume(
            "The 3 m minimum is on the anchor threshold, which counts from the anchor last adopted.");
    }
    if (has(Action::projectile) || has(Action::hit)) {
        trace.assume("A projectile does 1 damage. A disabled skull stays where it is.");
    }
    if (has(Action::freeze)) {
        trace.assume("A freeze holds all skulls but no player. Hits count, timers halt and commands wait.");
    }
    if (haunt.auto_register) {
        trace.assume("Auto-registration registers every skull at the start.");
    } else if (has(Action::delete_prop)) {
        trace.assume("Without auto-registration, a skull outlives its prop.");
    }
}

const Player* find_viewer(const Haunt& haunt, const std::optional<std::string>& id) {
    if (!id) {
        return nullptr;
    }
    std::vector<std::string> ids;
    for (const Player& player : haunt.players) {
        if (equal_any_case(player.id, *id)) {
            return &player;
        }
        ids.push_back(player.id);
    }
    throw Error(ids.empty() ? "--view: expected a haunt with players, found none"
                            : "--view: " + unknown_name("player", *id, ids));
}

const Message& latest(const std::vector<Message>& messages, double time) {
    return *(std::ranges::upper_bound(messages, time + rounding_error, {}, &Message::time) - 1);
}

/// What one client shows.
struct Client {
    const Haunt& haunt;
    const Player* viewer;
    std::vector<double> times;
    Trace& trace;

    void show_skull(const Skull& skull, const std::vector<Message>& messages) const {
        const std::size_t track = trace.add_track(skull.id, {"phase", "frozen", "anchor"});
        Value anchor = number_list(skull.anchor);
        auto event = haunt.events.begin();
        for (const double time : times) {
            for (; event != haunt.events.end() && event->time <= time + rounding_error; ++event) {
                if (event->action == Action::move_anchor && equal_any_case(event->skull, skull.id)) {
                    anchor = number_list(event->position.value_or(Vec3{}));
                }
            }
            const Message& message = latest(messages, time);
            trace.sample(track, time, position_at(message, time, viewer),
                         {Value{std::string(phase_name(message.phase))}, Value{message.is_frozen}, anchor});
        }
    }

    void show_player(const Player& player) const {
        const std::size_t track = trace.add_track(player.id, {"visible"});
        for (const double time : times) {
            const RoutePoint pose = player.at(time);
            const bool is_there = time + rounding_error >= player.joins;
            trace.sample(track, time, is_there ? std::optional(pose.position) : std::nullopt,
                         {Value{is_there && pose.is_visible}});
        }
    }
};

void tell_late_joins(const Haunt& haunt, const Skull& skull, const std::vector<Message>& messages,
                     double duration, Trace& trace) {
    for (const Player& player : haunt.players) {
        const Message& message = latest(messages, player.joins);
        const auto seen = position_at(message, player.joins, &player);
        if (seen && player.joins > 0 && player.joins <= duration) {
            trace.event(
                {player.joins, player.id, "join",
                 fmt::format("sees {} at {} ({})", skull.id, point_text(*seen), phase_name(message.phase))});
        }
    }
}

/// A client shows nothing before it joins.
std::vector<double> sample_times(double start, double duration, double step, std::size_t track_count) {
    if (start > duration) {
        throw Error(fmt::format(
            "--view: expected a player who joins within {} s, found one who joins at {} s", duration, start));
    }
    std::vector<double> times{start};
    const std::size_t steps = count_steps(duration, step, track_count);
    for (std::size_t i = 1; i <= steps; ++i) {
        if (const double time = static_cast<double>(i) * step; time > start + rounding_error) {
            times.push_back(time);
        }
    }
    return times;
}

} // namespace

void trace_haunt(const Job& job, std::span<const Input> inputs, const Scenario& scenario, Trace& trace) {
    if (inputs.size() > 1) {
        throw Error(fmt::format("expected one haunt, found {} and {}", inputs[0].path, inputs[1].path));
    }
    if (scenario.setup) {
        scenario.setup->fail("a trace of a haunt takes no setup; the haunt file holds the settings");
    }
    Haunt haunt = read_haunt(job.workspace.read(inputs.front().path));
    require_sound_events(haunt);
    haunt.seed = scenario.options.seed.value_or(haunt.seed);
    const std::vector<const Skull*> skulls = skulls_named(haunt, scenario.ids, {.file = inputs.front().path});
    add_extra_events(haunt, scenario.events, skulls);
    // The file's duration is meant for its own events.
    if (!scenario.events.empty() && haunt.duration <= scenario.events.back().time) {
        haunt.duration.reset();
    }
    const double duration = scenario.duration.value_or(haunt.duration.value_or(last_moment(haunt) + run_out));
    const Player* viewer = find_viewer(haunt, scenario.options.viewer);
    const Client client{haunt, viewer,
                        sample_times(viewer != nullptr ? viewer->joins : 0, duration,
                                     scenario.step.value_or(default_step),
                                     skulls.size() + haunt.players.size()),
                        trace};
    trace.unit = "m";
    state_assumptions(haunt, trace);
    for (const Skull* skull : skulls) {
        const std::vector<Message> messages = run_server(haunt, *skull, duration, trace);
        client.show_skull(*skull, messages);
        tell_late_joins(haunt, *skull, messages, duration, trace);
    }
    for (const Player& player : haunt.players) {
        client.show_player(player);
    }
}

} // namespace formats::arma
