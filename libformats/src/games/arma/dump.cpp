#include "games/arma/dump.hpp"

#include "base/json/writer.hpp"
#include "base/text/columns.hpp"
#include "base/text/text.hpp"
#include "games/arma/motion.hpp"

#include <algorithm>

namespace formats::arma {
namespace {

/// A command, for a skull that starts it from the centre of its patrol.
struct Journey {
    const Event* command;
    Vec3 from;
    Vec3 to;

    [[nodiscard]] bool is(std::string_view mode) const { return equal_any_case(command->mode, mode); }
    [[nodiscard]] double length() const { return distance_between(from, to); }
};

std::vector<Journey> journeys_of(const Haunt& haunt, const Skull& skull) {
    std::vector<Journey> journeys;
    Anchor anchor(skull);
    for (const Event& event : haunt.events) {
        if (!equal_any_case(event.skull, skull.id)) {
            continue;
        }
        if (event.action == Action::move_anchor) {
            anchor.move_prop(event);
            anchor.follow_prop();
        } else if (event.action == Action::command) {
            const Vec3 from = anchor.home();
            journeys.push_back({&event, from, anchor.obey(event, haunt.model)});
        }
    }
    return journeys;
}

std::vector<const Skull*> shown_skulls(const DumpJob& job, const Input& input, const Haunt& haunt) {
    std::vector<std::string> ids;
    if (job.options.id) {
        ids.push_back(*job.options.id);
    }
    return skulls_named(haunt, ids, {.file = input.path});
}

} // namespace

void dump_text(const DumpJob& job, const Input& input, Sink& out) {
    const Haunt haunt = read_haunt(job.workspace.read(input.path));
    out.print("{}: haunt, {}, {}, {}\n", printable(input.path), counted(haunt.skulls.size(), "skull"),
              counted(haunt.players.size(), "player"), counted(haunt.events.size(), "event"));
    for (const Skull* skull : shown_skulls(job, input, haunt)) {
        out.print("\n{} at {}: hunts up to {} m from its anchor, and comes after one moved more than {} m\n",
                  skull->id, point_text(skull->anchor), hunt_range + skull->patrol_radius,
                  skull->anchor_threshold());
        std::vector<Row> rows;
        for (const Journey& journey : journeys_of(haunt, *skull)) {
            std::string facts = fmt::format("{:.1f} m", journey.length());
            if (journey.is("fly")) {
                facts += fmt::format(", apex at {:.1f} m or more", flight_apex(journey.from, journey.to));
            } else if (journey.is("traversal")) {
                facts += fmt::format(" in {:.1f} s, give or take {:.1f} s",
                                     journey.length() / skull->traversal_speed,
                                     skull->patrol_radius / skull->traversal_speed);
            }
            rows.push_back({fmt::format("{} s", journey.command->time), journey.command->mode,
                            "to " + point_text(journey.to), facts});
        }
        write_columns(out, rows, 2);
    }
}

void dump_json(const DumpJob& job, const Input& input, JsonWriter& json) {
    const Haunt haunt = read_haunt(job.workspace.read(input.path));
    json.key("player_count").integer(std::ssize(haunt.players));
    json.key("event_count").integer(std::ssize(haunt.events));
    json.key("skulls").begin_array();
    for (const Skull* skull : shown_skulls(job, input, haunt)) {
        json.begin_object().key("id").string(skull->id);
        json.key("anchor").numbers(skull->anchor);
        json.key("hunt_reach").number(hunt_range + skull->patrol_radius);
        json.key("anchor_threshold").number(skull->anchor_threshold());
        json.key("commands").begin_array();
        for (const Journey& journey : journeys_of(haunt, *skull)) {
            json.begin_object(JsonWriter::Layout::line).key("time").number(journey.command->time);
            json.key("mode").string(journey.command->mode);
            json.key("destination").numbers(journey.to);
            json.key("distance").number(journey.length());
            if (journey.is("fly")) {
                json.key("min_apex").number(flight_apex(journey.from, journey.to));
            } else if (journey.is("traversal")) {
                json.key("traversal_time").number(journey.length() / skull->traversal_speed);
            }
            json.end_object();
        }
        json.end_array().end_object();
    }
    json.end_array();
}

} // namespace formats::arma
