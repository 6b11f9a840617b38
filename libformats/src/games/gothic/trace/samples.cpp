#include "games/gothic/trace/samples.hpp"

#include "base/geometry.hpp"
#include "games/gothic/trace/mover.hpp"

#include <set>
#include <utility>

namespace formats::gothic::tracing {
namespace {

/// Earlier than any event.
constexpr Ticks before_start = -1;

struct Ride {
    Ticks since;
    const Mover* mover;
    Vec3 offset{}; ///< From the mover to the rider.
};

/// Something that gets a track.
struct Body {
    std::string id;
    const Mover* mover = nullptr;
    std::optional<Vec3> home; ///< None for the player or an NPC that is no VOB.
    std::vector<Ride> rides;
};

Vec3 mover_position(const Stage& stage, const Mover& mover, Ticks time) {
    const std::optional<Pose> pose = mover.pose(time);
    return pose ? pose->frame.position : stage.world().vobs()[mover.vob()].position();
}

Vec3 position_of(const Stage& stage, const Body& body, Ticks time) {
    if (body.mover != nullptr) {
        return mover_position(stage, *body.mover, time);
    }
    const auto next = std::ranges::upper_bound(body.rides, time, {}, &Ride::since);
    if (next == body.rides.begin()) {
        return body.home ? *body.home : mover_position(stage, *next->mover, next->since);
    }
    const Ride& ride = *std::prev(next);
    const Vec3 mover = mover_position(stage, *ride.mover, time);
    return {mover[0] + ride.offset[0], mover[1] + ride.offset[1], mover[2] + ride.offset[2]};
}

/// A rider stays with a mover until another one takes it on.
void work_out_offsets(const Stage& stage, Body& body) {
    std::vector<Ride> rides = std::exchange(body.rides, {});
    std::ranges::stable_sort(rides, {}, &Ride::since);
    for (Ride& ride : rides) {
        if (body.home) {
            ride.offset = offset_between(mover_position(stage, *ride.mover, ride.since),
                                         position_of(stage, body, ride.since));
        } else {
            stage.trace().assume(
                "The player or NPC that a mover carries stands at the mover's own position.");
        }
        body.rides.push_back(ride);
    }
}

void add_riders(const Stage& stage, const Mover& mover, std::vector<Body>& bodies) {
    for (const Boarding& boarding : mover.boardings()) {
        const std::string id = stage.name_of(boarding.rider);
        const auto known = std::ranges::find(bodies, id, &Body::id);
        Body& rider = known != bodies.end() ? *known : bodies.emplace_back(Body{id});
        if (boarding.rider.vob != none) {
            rider.home = stage.world().vobs()[boarding.rider.vob].position();
        }
        rider.rides.push_back({boarding.since, &mover});
    }
}

void mention_nesting(const Stage& stage, const std::vector<const Mover*>& movers) {
    std::set<std::uint32_t> moved;
    for (const Mover* mover : movers) {
        if (mover->has_moved()) {
            moved.insert(mover->vob());
        }
    }
    const std::vector<Vob>& vobs = stage.world().vobs();
    for (const Mover* mover : movers) {
        for (std::uint32_t above = vobs[mover->vob()].parent; above != none; above = vobs[above].parent) {
            if (moved.contains(above)) {
                stage.trace().assume(
                    "A mover inside another follows its own keyframes, and is not carried along.");
            }
        }
    }
}

std::vector<Body> bodies_of(const Stage& stage, const std::vector<std::uint32_t>& subjects) {
    std::vector<Body> bodies;
    std::vector<const Mover*> movers;
    for (const auto& actor : stage.actors()) {
        const auto* mover = dynamic_cast<const Mover*>(actor.get());
        if (mover != nullptr) {
            movers.push_back(mover);
        }
        if (mover != nullptr || std::ranges::count(subjects, actor->vob()) > 0) {
            bodies.push_back({actor->id(), mover, stage.world().vobs()[actor->vob()].position()});
        }
    }
    for (const Mover* mover : movers) {
        add_riders(stage, *mover, bodies);
    }
    for (Body& body : bodies) {
        work_out_offsets(stage, body);
    }
    mention_nesting(stage, movers);
    return bodies;
}

std::vector<std::string> columns_of(const Mover& mover) {
    std::vector<std::string> columns{"state", "locked", "disabled"};
    if (mover.is_animated()) {
        columns.emplace_back("animation");
    } else if (mover.pose(before_start)) {
        columns.insert(columns.end(), {"keyframe", "degrees_turned", "rotation"});
    }
    return columns;
}

Value::List cells_of(const Mover& mover, Ticks time) {
    const Phase& phase = mover.phase_at(time);
    Value::List cells{{std::string(phase.state)}, {phase.is_locked}, {phase.is_disabled}};
    if (mover.is_animated()) {
        cells.push_back({std::string(phase.animation)});
    } else if (const std::optional<Pose> pose = mover.pose(time)) {
        cells.push_back({pose->keyframe});
        cells.push_back({degrees_between(mover.pose(before_start)->frame.rotation, pose->frame.rotation)});
        cells.push_back(number_list(pose->frame.rotation));
    }
    return cells;
}

} // namespace

void write_samples(const Stage& stage, const std::vector<std::uint32_t>& subjects, double duration,
                   double step) {
    const std::vector<Body> bodies = bodies_of(stage, subjects);
    const std::size_t steps = count_steps(duration, step, bodies.size());
    Trace& trace = stage.trace();
    for (const Body& body : bodies) {
        const bool is_mover = body.mover != nullptr;
        const std::size_t track =
            trace.add_track(body.id, is_mover ? columns_of(*body.mover) : std::vector<std::string>{});
        for (std::size_t index = 0; index <= steps; ++index) {
            const double seconds = static_cast<double>(index) * step;
            const Ticks time = index == 0 ? before_start : to_ticks(seconds);
            trace.sample(track, seconds, position_of(stage, body, time),
                         is_mover ? cells_of(*body.mover, time) : Value::List{});
        }
    }
}

} // namespace formats::gothic::tracing
