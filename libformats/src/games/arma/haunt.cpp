#include "games/arma/haunt.hpp"

#include "base/json/text.hpp"
#include "base/text/near_names.hpp"
#include "base/text/text.hpp"
#include "games/arma/motion.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace formats::arma {
namespace {

double read_number(const JsonValue& value, double min) {
    if (!value.is(JsonValue::Type::number) || value.number() < min || value.number() > largest_number) {
        value.expected(
            fmt::format("a number from {} to {}", format_number(min), format_number(largest_number)));
    }
    return value.number();
}

double number_or(const JsonValue& object, std::string_view key, double min, double usual) {
    const auto value = object.find(key);
    return value ? read_number(*value, min) : usual;
}

bool flag_or(const JsonValue& object, std::string_view key, bool usual) {
    const auto value = object.find(key);
    return value ? value->boolean() : usual;
}

Vec3 read_point(const JsonValue& value) {
    const std::vector<JsonValue> parts = value.items(3);
    return {read_number(parts[0], -largest_number), read_number(parts[1], -largest_number),
            read_number(parts[2], -largest_number)};
}

std::vector<JsonValue> items_of(const JsonValue& object, std::string_view key) {
    const auto list = object.find(key);
    return list ? list->items() : std::vector<JsonValue>{};
}

/// Ids go into SQF as they are, so nothing but a name is taken.
std::string read_id(const JsonValue& object, std::vector<std::string>& taken) {
    const JsonValue value = object.at("id");
    const std::string_view id = value.string();
    const auto is_name_part = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
    if (id.empty() || !is_letter(id.front()) || !std::ranges::all_of(id, is_name_part)) {
        value.expected("a variable name: a letter, then letters, digits and '_'");
    }
    if (std::ranges::find(taken, to_lower(id)) != taken.end()) {
        value.expected("an id that no other skull or player has");
    }
    taken.push_back(to_lower(id));
    return std::string(id);
}

Skull read_skull(const JsonValue& object, std::vector<std::string>& ids) {
    object.allow_only({"id", "anchor", "registered", "patrol_radius", "patrol_speed", "traversal_speed",
                       "fly_speed", "hit_points", "facing_offset", "light"});
    const auto light = object.find("light");
    return {.id = read_id(object, ids),
            .anchor = read_point(object.at("anchor")),
            .is_registered = flag_or(object, "registered", false),
            .patrol_radius = read_number(object.at("patrol_radius"), least_positive),
            .patrol_speed = read_number(object.at("patrol_speed"), least_positive),
            .traversal_speed = read_number(object.at("traversal_speed"), least_positive),
            .fly_speed = read_number(object.at("fly_speed"), least_positive),
            .hit_points = read_number(object.at("hit_points"), least_positive),
            .facing_offset = number_or(object, "facing_offset", -largest_number, 0),
            .light = light ? typed_text(*light) : "",
            .place = object.place()};
}

/// What a point leaves out stays as it was at the one before.
RoutePoint read_route_point(const JsonValue& object, RoutePoint point) {
    object.allow_only({"time", "position", "facing", "camera_offset", "visible"});
    point.time = read_number(object.at("time"), 0);
    point.position = read_point(object.at("position"));
    point.is_visible = flag_or(object, "visible", point.is_visible);
    if (const auto facing = object.find("facing")) {
        point.facing = read_point(*facing);
        if (distance_between({}, point.facing) < least_positive) {
            facing->fail("expected a direction, found one of length 0");
        }
    }
    if (const auto offset = object.find("camera_offset")) {
        point.camera_offset = read_point(*offset);
    }
    return point;
}

Player read_player(const JsonValue& object, std::vector<std::string>& ids) {
    object.allow_only({"id", "joins", "route"});
    Player player{
        .id = read_id(object, ids), .joins = number_or(object, "joins", 0, 0), .place = object.place()};
    for (const JsonValue& item : object.at("route").items()) {
        const RoutePoint point =
            read_route_point(item, player.route.empty() ? RoutePoint{} : player.route.back());
        if (!player.route.empty() && point.time <= player.route.back().time) {
            item.at("time").expected("a time after " + format_number(player.route.back().time));
        }
        player.route.push_back(point);
    }
    if (player.route.empty()) {
        object.at("route").fail("expected at least one point, found none");
    }
    return player;
}

Action read_action(const JsonValue& name) {
    const auto found = std::ranges::find(action_names, name.string());
    if (found == action_names.end()) {
        name.fail(unknown_name("event", name.string(), {action_names.begin(), action_names.end()}));
    }
    return static_cast<Action>(found - action_names.begin());
}

Event read_event(const JsonValue& object) {
    Event event{.time = read_number(object.at("time"), 0),
                .action = read_action(object.at("event")),
                .place = object.place()};
    switch (event.action) {
    case Action::command:
        object.allow_only({"time", "event", "skull", "mode", "position"});
        event.mode = object.at("mode").string();
        if (const auto position = object.find("position")) {
            event.position = read_point(*position);
        }
        break;
    case Action::move_anchor:
        object.allow_only({"time", "event", "skull", "position"});
        event.position = read_point(object.at("position"));
        break;
    case Action::projectile:
        object.allow_only({"time", "event", "skull", "direct"});
        event.is_direct = flag_or(object, "direct", true);
        break;
    case Action::hit:
        object.allow_only({"time", "event", "skull", "damage"});
        event.damage = number_or(object, "damage", least_positive, 1);
        break;
    case Action::freeze:
    case Action::resume:
        object.allow_only({"time", "event", "acc_time"});
        event.by_acc_time = flag_or(object, "acc_time", false);
        return event;
    default:
        object.allow_only({"time", "event", "skull"});
    }
    event.skull = object.at("skull").string();
    return event;
}

Model read_model(const JsonValue& object) {
    object.allow_only({"tick", "face_distance", "scare_pause", "cooldown", "command_moves_anchor"});
    const Model usual;
    return {.tick = number_or(object, "tick", least_positive, usual.tick),
            .face_distance = number_or(object, "face_distance", 0, usual.face_distance),
            .scare_pause = number_or(object, "scare_pause", 0, usual.scare_pause),
            .cooldown = number_or(object, "cooldown", 0, usual.cooldown),
            .command_moves_anchor = flag_or(object, "command_moves_anchor", usual.command_moves_anchor)};
}

std::vector<std::string> skull_ids(const Haunt& haunt) {
    std::vector<std::string> ids;
    std::ranges::transform(haunt.skulls, std::back_inserter(ids), &Skull::id);
    return ids;
}

} // namespace

double Skull::anchor_threshold() const {
    return std::max(2 * patrol_radius, 3.0);
}

double Anchor::drift() const {
    return distance_between(adopted_, prop_);
}

void Anchor::adopt_prop() {
    adopted_ = prop_;
    commanded_.reset();
}

bool Anchor::follow_prop() {
    const bool is_far = drift() > threshold_;
    if (is_far) {
        adopt_prop();
    }
    return is_far;
}

Vec3 Anchor::obey(const Event& command, const Model& model) {
    if (model.command_moves_anchor) {
        commanded_ = command.position;
    }
    return command.position.value_or(prop_);
}

RoutePoint Player::at(double time) const {
    const auto next = std::ranges::upper_bound(route, time, {}, &RoutePoint::time);
    RoutePoint point = next == route.begin() ? route.front() : *(next - 1);
    if (next != route.begin() && next != route.end()) {
        point.position =
            point_between(point.position, next->position, (time - point.time) / (next->time - point.time));
    }
    return point;
}

const Skull* Haunt::find_skull(std::string_view id) const {
    const auto found =
        std::ranges::find_if(skulls, [&](const Skull& skull) { return equal_any_case(skull.id, id); });
    return found == skulls.end() ? nullptr : &*found;
}

Haunt read_haunt(const Source& source) {
    const JsonDocument document(source);
    const JsonValue root = document.root();
    root.check_version();
    root.allow_only({"$schema", "version", "format", "seed", "duration", "auto_register", "multiplayer",
                     "model", "skulls", "players", "events"});
    if (root.at("format").string() != "haunt") {
        root.at("format").expected("\"haunt\"");
    }
    Haunt haunt{.auto_register = flag_or(root, "auto_register", false),
                .is_multiplayer = flag_or(root, "multiplayer", true)};
    if (const auto seed = root.find("seed")) {
        haunt.seed = seed->integer<std::uint32_t>();
    }
    if (const auto duration = root.find("duration")) {
        haunt.duration = read_number(*duration, 0);
    }
    if (const auto model = root.find("model")) {
        haunt.model = read_model(*model);
    }
    std::vector<std::string> ids;
    for (const JsonValue& item : root.at("skulls").items()) {
        haunt.skulls.push_back(read_skull(item, ids));
        haunt.skulls.back().is_registered = haunt.skulls.back().is_registered || haunt.auto_register;
    }
    if (haunt.skulls.empty()) {
        root.at("skulls").fail("expected at least one skull, found none");
    }
    for (const JsonValue& item : items_of(root, "players")) {
        haunt.players.push_back(read_player(item, ids));
    }
    std::ranges::transform(items_of(root, "events"), std::back_inserter(haunt.events), read_event);
    std::ranges::stable_sort(haunt.events, {}, &Event::time);
    return haunt;
}

std::vector<const Skull*> skulls_named(const Haunt& haunt, const std::vector<std::string>& patterns,
                                       const Place& place) {
    const std::vector<std::string> ids = skull_ids(haunt);
    for (const std::string& pattern : patterns) {
        if (std::ranges::none_of(ids, [&](const std::string& id) { return glob_match(pattern, id); })) {
            throw Error(place, unknown_name("skull", pattern, ids));
        }
    }
    std::vector<const Skull*> named;
    for (const Skull& skull : haunt.skulls) {
        const auto names_it = [&](const std::string& pattern) { return glob_match(pattern, skull.id); };
        if (patterns.empty() || std::ranges::any_of(patterns, names_it)) {
            named.push_back(&skull);
        }
    }
    return named;
}

std::string skull_problem(const Haunt& haunt, const Event& event) {
    if (event.is_for_all() || haunt.find_skull(event.skull) != nullptr) {
        return "";
    }
    return unknown_name("skull", event.skull, skull_ids(haunt));
}

std::string mode_problem(const Event& event) {
    if (event.action != Action::command || has_word("fly traversal patrol", event.mode)) {
        return "";
    }
    return unknown_name("mode", event.mode, {"fly", "traversal", "patrol"});
}

void require_sound_events(const Haunt& haunt) {
    for (const Event& event : haunt.events) {
        for (const std::string& problem : {skull_problem(haunt, event), mode_problem(event)}) {
            if (!problem.empty()) {
                throw Error(event.place, problem);
            }
        }
    }
}

} // namespace formats::arma
