#include "games/arma/checks.hpp"

#include "base/report.hpp"
#include "base/text/text.hpp"
#include "games/arma/motion.hpp"
#include "workspace/check_groups.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

// The examples differ only in what follows the skull's settings.
#define HAUNT_WITH(rest)                                                                                     \
    "--- haunt.json\n{\"version\": 1, \"format\": \"haunt\",\n"                                              \
    " \"skulls\": [{\"id\": \"bob\", \"anchor\": [0, 0, 2], \"patrol_radius\": 5, \"hit_points\": 1,\n"      \
    "   \"patrol_speed\": 1, \"traversal_speed\": 4, \"fly_speed\": 20}],\n " rest "}\n"
#define HAUNT_EVENTS(events) HAUNT_WITH("\"auto_register\": true,\n \"events\": [" events "]")
#define HAUNT_ROUTE(points)                                                                                  \
    HAUNT_WITH("\"auto_register\": true,\n \"players\": [{\"id\": \"ann\", \"route\": [" points "]}]")

namespace formats::arma {
namespace {

constexpr Check unknown_skull{
    .name = "unknown-skull",
    .severity = Severity::error,
    .summary = "An event of a haunt names a skull that the haunt does not have.",
    .why = "The event cannot be traced, and in a mission the variable would be undefined.",
    .wrong = HAUNT_EVENTS(R"({"time": 1, "event": "hit", "skull": "bib"})"),
    .right = HAUNT_EVENTS(R"({"time": 1, "event": "hit", "skull": "bob"})"),
};

constexpr Check unknown_skull_mode{
    .name = "unknown-skull-mode",
    .severity = Severity::error,
    .summary = "A skull command's mode is not fly, traversal or patrol.",
    .why = "skullCommand has only those three. Whether the mod takes them in another letter case is not "
           "documented, so that is a warning.",
    .wrong = HAUNT_EVENTS(R"({"time": 1, "event": "command", "skull": "bob", "mode": "hunt"})"),
    .right = HAUNT_EVENTS(R"({"time": 1, "event": "command", "skull": "bob", "mode": "fly"})"),
};

constexpr Check unregistered_skull{
    .name = "unregistered-skull",
    .severity = Severity::warning,
    .summary = "A skull is never registered.",
    .why = "Registration is opt-in. Until then a placed skull is only a prop.",
    .wrong = HAUNT_WITH(R"("events": [])"),
    .right = HAUNT_WITH(R"("events": [{"time": 0, "event": "register", "skull": "bob"}])"),
};

constexpr Check inactive_skull_event{
    .name = "inactive-skull-event",
    .severity = Severity::warning,
    .summary =
        "A command or a hit comes before its skull is registered, or after it is disabled or unregistered.",
    .why = "The event does nothing. Only the first of a run of them is reported.",
    .wrong = HAUNT_EVENTS(R"({"time": 1, "event": "hit", "skull": "bob"},)"
                          "\n  "
                          R"({"time": 2, "event": "command", "skull": "bob", "mode": "fly"})"),
    .right = HAUNT_EVENTS(R"({"time": 3, "event": "hit", "skull": "bob"},)"
                          "\n  "
                          R"({"time": 2, "event": "command", "skull": "bob", "mode": "fly"})"),
};

constexpr Check endless_freeze{
    .name = "endless-freeze",
    .severity = Severity::warning,
    .summary = "A haunt is frozen and never resumed.",
    .why = "A frozen move never arrives, so the skulls hang in the air for the rest of the mission.",
    .wrong = HAUNT_EVENTS(R"({"time": 1, "event": "freeze"})"),
    .right = HAUNT_EVENTS(R"({"time": 1, "event": "freeze"}, {"time": 9, "event": "resume"})"),
};

constexpr Check acc_time_in_multiplayer{
    .name = "acc-time-in-multiplayer",
    .severity = Severity::warning,
    .summary = "A multiplayer haunt is frozen by setting accTime to 0.",
    .why = "That works in single player only. Multiplayer needs FF_horror_skullFrozen, or Freeze in ZEN.",
    .wrong =
        HAUNT_EVENTS(R"({"time": 1, "event": "freeze", "acc_time": true}, {"time": 9, "event": "resume"})"),
    .right = HAUNT_EVENTS(R"({"time": 1, "event": "freeze"}, {"time": 9, "event": "resume"})"),
};

constexpr Check small_anchor_move{
    .name = "small-anchor-move",
    .severity = Severity::note,
    .summary = "An anchor is moved too little for the skull to come after it.",
    .why = "A traversal home starts only past twice the patrol radius, and at least 3 m.",
    .wrong = HAUNT_EVENTS(R"({"time": 1, "event": "move-anchor", "skull": "bob", "position": [10, 0, 2]})"),
    .right = HAUNT_EVENTS(R"({"time": 1, "event": "move-anchor", "skull": "bob", "position": [11, 0, 2]})"),
};

constexpr Check route_in_hunt_range{
    .name = "route-in-hunt-range",
    .severity = Severity::note,
    .summary = "A player's route comes near enough to a skull's anchor to be hunted.",
    .why = "A patrolling skull picks up a visible player within 50 m, and may itself be a patrol radius from "
           "its anchor.",
    .wrong = HAUNT_ROUTE(R"({"time": 0, "position": [55, 0, 2]})"),
    .right = HAUNT_ROUTE(R"({"time": 0, "position": [56, 0, 2]})"),
};

constexpr Check player_outruns_skull{
    .name = "player-outruns-skull",
    .severity = Severity::warning,
    .summary = "A player in a skull's range moves at least as fast as the skull hunts.",
    .why = "A skull hunts at its traversal speed, so it cannot catch up with a player who is moving away.",
    .wrong = HAUNT_ROUTE(R"({"time": 0, "position": [9, 0, 2]}, {"time": 10, "position": [49, 0, 2]})"),
    .right = HAUNT_ROUTE(R"({"time": 0, "position": [9, 0, 2]}, {"time": 20, "position": [49, 0, 2]})"),
};

Finding about(const Event& event, std::string message, std::string help = "") {
    return {.place = event.place,
            .message = std::move(message),
            .help = std::move(help),
            .record = fmt::format("{}{}{} at {} s", event.name(), event.skull.empty() ? "" : " ", event.skull,
                                  event.time)};
}

void check_names(const Haunt& haunt, Report& report) {
    for (const Event& event : haunt.events) {
        if (const std::string problem = skull_problem(haunt, event); !problem.empty()) {
            report.add(unknown_skull, about(event, problem));
        }
        if (const std::string problem = mode_problem(event); !problem.empty()) {
            report.add(unknown_skull_mode, about(event, problem));
        } else if (event.mode != to_lower(event.mode)) {
            report.add(
                unknown_skull_mode,
                about(event,
                      fmt::format("the mode {} is documented in lower case only", in_quotes(event.mode)),
                      "write " + in_quotes(to_lower(event.mode))),
                Severity::warning);
        }
    }
}

void check_freezes(const Haunt& haunt, Report& report) {
    const Event* open = nullptr;
    for (const Event& event : haunt.events) {
        if (event.action == Action::resume) {
            open = nullptr;
        } else if (haunt.freezes(event)) {
            open = open != nullptr ? open : &event;
        } else if (event.action == Action::freeze) {
            report.add(acc_time_in_multiplayer, about(event, "accTime cannot freeze a multiplayer mission",
                                                      "leave out acc_time, or set multiplayer to false"));
        }
    }
    if (open != nullptr) {
        report.add(endless_freeze, about(*open, fmt::format("the freeze at {} s is never lifted", open->time),
                                         "add a resume event"));
    }
}

/// Whether a skull takes commands and hits, which follows from the events alone.
struct Life {
    const Haunt& haunt;
    const Skull& skull;
    std::string inactive_because = skull.is_registered ? "" : "is not registered yet";
    bool is_disabled = false;
    bool is_deleted = false;
    double damage = 0;

    void follow(const Event& event) {
        is_deleted = is_deleted || event.action == Action::delete_prop;
        if (event.action == Action::enrol && !is_disabled && !is_deleted && !inactive_because.empty()) {
            inactive_because.clear();
            damage = 0;
        } else if (event.action == Action::unregister ||
                   (event.action == Action::delete_prop && haunt.auto_register)) {
            inactive_because = fmt::format("was unregistered at {} s", event.time);
            is_disabled = false;
        } else if ((event.action == Action::hit || event.action == Action::projectile) &&
                   inactive_because.empty()) {
            damage += event.is_direct ? event.damage : 0;
            is_disabled = damage >= skull.hit_points - rounding_error;
            inactive_because = is_disabled ? fmt::format("was disabled at {} s", event.time) : "";
        }
    }
};

void check_life(const Haunt& haunt, const Skull& skull, const std::vector<const Event*>& events,
                Report& report) {
    if (!skull.is_registered && std::ranges::count(events, Action::enrol, &Event::action) == 0) {
        report.add(unregistered_skull, {.place = skull.place,
                                        .message = skull.id + " is never registered, so it stays a prop",
                                        .help = "set registered to true, or add a register event",
                                        .record = skull.id});
        return;
    }
    Life life{haunt, skull};
    std::string reported;
    for (const Event* event : events) {
        const bool needs_life = event->action == Action::command || event->action == Action::hit ||
                                event->action == Action::projectile;
        if (needs_life && !life.inactive_because.empty() && life.inactive_because != reported) {
            reported = life.inactive_because;
            report.add(inactive_skull_event,
                       about(*event, fmt::format("the {} at {} s does nothing: {} {}", event->name(),
                                                 event->time, skull.id, reported)));
        }
        life.follow(*event);
    }
}

void check_anchor_moves(const Skull& skull, const std::vector<const Event*>& events, Report& report) {
    Anchor anchor(skull);
    for (const Event* event : events) {
        if (event->action != Action::move_anchor) {
            continue;
        }
        anchor.move_prop(*event);
        if (!anchor.follow_prop()) {
            report.add(
                small_anchor_move,
                about(*event, fmt::format("the anchor moves {:.1f} m, and {} comes after it only past {} m",
                                          anchor.drift(), skull.id, skull.anchor_threshold())));
        }
    }
}

double distance_to_leg(const Vec3& point, const Vec3& from, const Vec3& to) {
    const Vec3 along = offset_between(from, to);
    const Vec3 aside = offset_between(from, point);
    const double length = distance_between(from, to);
    const double ahead = along[0] * aside[0] + along[1] * aside[1] + along[2] * aside[2];
    return distance_between(
        point, point_between(from, to, length == 0 ? 0 : std::clamp(ahead / (length * length), 0.0, 1.0)));
}

/// Against every place that the skull is ever anchored at or sent to.
void check_route(const Skull& skull, const std::vector<Vec3>& anchors, const Player& player, Report& report) {
    const double reach = hunt_range + skull.patrol_radius;
    double nearest = reach + 1;
    double fastest = 0;
    for (std::size_t i = 0; i < player.route.size(); ++i) {
        const RoutePoint& from = player.route[i];
        const RoutePoint& to = player.route[std::min(i + 1, player.route.size() - 1)];
        for (const Vec3& anchor : anchors) {
            const double distance = distance_to_leg(anchor, from.position, to.position);
            if (from.is_visible && distance <= reach) {
                nearest = std::min(nearest, distance);
                fastest = std::max(fastest, &to == &from ? 0
                                                         : distance_between(from.position, to.position) /
                                                               (to.time - from.time));
            }
        }
    }
    Finding finding{.place = player.place, .record = player.id, .field = skull.id};
    if (fastest >= skull.traversal_speed) {
        finding.message = fmt::format("{} moves at {:.1f} m/s near {}, which hunts at {} m/s", player.id,
                                      fastest, skull.id, skull.traversal_speed);
        finding.help = "raise traversal_speed if the player is meant to be caught";
        report.add(player_outruns_skull, std::move(finding));
    } else if (nearest <= reach) {
        finding.message =
            fmt::format("{} comes within {:.1f} m of an anchor of {}, which can hunt up to {} m from there",
                        player.id, nearest, skull.id, reach);
        report.add(route_in_hunt_range, std::move(finding));
    }
}

std::vector<const Event*> events_of(const Haunt& haunt, const Skull& skull) {
    std::vector<const Event*> events;
    for (const Event& event : haunt.events) {
        if (equal_any_case(event.skull, skull.id)) {
            events.push_back(&event);
        }
    }
    return events;
}

struct CheckedHaunt {
    Haunt haunt;
    Report& report;
};

void check_events(const CheckedHaunt& checked) {
    check_names(checked.haunt, checked.report);
    check_freezes(checked.haunt, checked.report);
    for (const Skull& skull : checked.haunt.skulls) {
        const std::vector<const Event*> events = events_of(checked.haunt, skull);
        check_life(checked.haunt, skull, events, checked.report);
        check_anchor_moves(skull, events, checked.report);
    }
}

void check_routes(const CheckedHaunt& checked) {
    for (const Skull& skull : checked.haunt.skulls) {
        std::vector<Vec3> anchors{skull.anchor};
        for (const Event* event : events_of(checked.haunt, skull)) {
            anchors.push_back(event->position.value_or(skull.anchor));
        }
        for (const Player& player : checked.haunt.players) {
            check_route(skull, anchors, player, checked.report);
        }
    }
}

const CheckGroup<const CheckedHaunt> event_checks{{&unknown_skull, &unknown_skull_mode, &unregistered_skull,
                                                   &inactive_skull_event, &endless_freeze,
                                                   &acc_time_in_multiplayer, &small_anchor_move},
                                                  check_events};
const CheckGroup<const CheckedHaunt> route_checks{{&route_in_hunt_range, &player_outruns_skull},
                                                  check_routes};
constexpr std::array haunt_groups{&event_checks, &route_checks};

} // namespace

std::vector<const Check*> haunt_checks() {
    return checks_of(haunt_groups);
}

void check_haunt(const Job& job, const Input& input, Report& report) {
    const CheckedHaunt checked{read_haunt(job.workspace.read(input.path)), report};
    run_check_groups(haunt_groups, checked, job.settings);
}

} // namespace formats::arma
