// Where a mover starts and where it is. How it answers messages is in mover.cpp.
#include "base/io/paths.hpp"
#include "games/gothic/trace/mover.hpp"

#include <fmt/format.h>

namespace formats::gothic::tracing {
namespace {

/// The time along a route through all keyframes at which a saved `actKeyframeF` lies.
Ticks progress_of(const Route& route, double keyframe) {
    const double inside = keyframe > 0 ? std::min(keyframe, static_cast<double>(route.size())) : 0;
    const std::size_t index = std::min(static_cast<std::size_t>(inside), route.size() - 1);
    const double fraction = inside - static_cast<double>(index);
    return route[index].start + std::llround(fraction * static_cast<double>(route[index].duration));
}

} // namespace

Mover::Mover(Stage& stage, std::uint32_t vob)
    : Trigger(stage, vob), path_(read_path(object_)),
      behaviour_(static_cast<Behaviour>(std::clamp(object_.integer("moverBehavior"), 0, 255))),
      is_animated_(path_.keyframes.empty() && has_word("mds asc", extension_of(object_.text("visual")))) {
    Phase start{.since = -1, .is_locked = object_.integer("moverLocked") != 0, .is_disabled = !is_enabled()};
    if (path_fault(path_).empty()) {
        start.route = &routes_.emplace_back(
            goes_round() ? route_round(path_) : route_in_order(path_, 0, path_.keyframes.size() - 1));
    }
    phases_.push_back(start);
    if (object_.field("moverState") && (start.route != nullptr || is_animated_)) {
        restore_saved_state();
    }
    Phase& first = phases_.front();
    first.state = state_of(first);
    if (is_animated_ && first.direction != 0) {
        first.animation = is_open_or_opening() ? "T_CLOSED_2_OPEN" : "T_OPEN_2_CLOSED";
    } else if (is_animated_) {
        const std::string_view at_rest = is_open_or_opening() ? "S_OPEN" : "S_CLOSED";
        first.animation = first.is_locked ? "S_LOCKED" : at_rest;
    }
    name_assumptions();
}

/// `moverState` counts from the closed end, keyframe 0, whatever the model calls that end.
void Mover::restore_saved_state() {
    Phase& start = phases_.front();
    const std::string_view state = object_.choice("moverState");
    const bool is_under_way = state == "OPENING" || state == "CLOSING";
    const double keyframe = object_.real("actKeyframeF");
    if (behaviour_ == Behaviour::single_keys && start.route != nullptr) {
        const auto last = static_cast<std::int32_t>(path_.keyframes.size() - 1);
        const auto from = static_cast<std::size_t>(std::clamp(object_.integer("actKeyframe"), 0, last));
        const auto to = static_cast<std::size_t>(std::clamp(object_.integer("nextKeyframe"), 0, last));
        start.progress = progress_of(*start.route, static_cast<double>(from));
        if (is_under_way && from != to) {
            start.route = &routes_.emplace_back(route_direct(path_, from, to));
            start.progress = progress_of(*start.route, std::abs(keyframe - static_cast<double>(from)));
            start.direction = 1;
        }
    } else if (is_under_way) {
        start.direction = state == "OPENING" || goes_round() ? 1 : -1;
        const Ticks animation_start = start.direction > 0 ? 0 : length(start);
        start.progress = is_animated_ ? animation_start : progress_of(*start.route, keyframe);
    } else if (state == "OPEN") {
        start.progress = length(start);
    }
    start.heading = start.direction;
    stage_.trace().assume("Movers start as the saved game has them, by moverState and actKeyframeF. A mover "
                          "that waits open starts its wait anew.");
}

void Mover::name_assumptions() const {
    Trace& trace = stage_.trace();
    trace.assume(stage_.options().is_documented
                     ? "Keyframe 0 is the open end and a loop goes back and forth, as the zCMover page says."
                     : "Keyframe 0 is the closed end, as saved games show, and a loop goes round. "
                       "--model documented follows the zCMover page instead.");
    if (is_animated_) {
        trace.assume(fmt::format("The animations of a visual are not read; each change takes {} s.",
                                 format_number(to_seconds(stage_.options().animation_length))));
    } else if (!routes_.empty()) {
        trace.assume("Timing, easing and curves follow OpenGothic, and were not compared with the game.");
    }
    if (!routes_.empty() && std::ranges::any_of(routes_.front(), &Segment::only_rotates)) {
        trace.assume("The time of a turn on the spot is an estimate.");
    }
    if (fire_delay() > 0) {
        trace.assume("A mover's fireDelaySec passes before it starts to move.");
    }
}

bool Mover::goes_round() const {
    return behaviour_ == Behaviour::loop && !is_animated_ && !stage_.options().is_documented;
}

Ticks Mover::length(const Phase& phase) const {
    return phase.route != nullptr ? duration_of(*phase.route) : stage_.options().animation_length;
}

Ticks Mover::progress_at(const Phase& phase, Ticks time) const {
    const Ticks passed = std::max<Ticks>(time, 0) - std::max<Ticks>(phase.since, 0);
    const Ticks progress = phase.progress + phase.direction * passed;
    return goes_round() ? progress % length(phase) : std::clamp<Ticks>(progress, 0, length(phase));
}

bool Mover::is_open_or_opening() const {
    const int end = phase().progress == 0 ? -1 : 1;
    return (phase().direction != 0 ? phase().direction : end) == opening_direction();
}

std::string_view Mover::state_of(const Phase& phase) const {
    const bool is_steered = behaviour_ == Behaviour::single_keys;
    if (phase.direction == 0) {
        const bool is_open = (phase.progress == 0 ? -1 : 1) == opening_direction();
        const std::string_view end = is_open ? "open" : "closed";
        return is_steered ? "resting" : end;
    }
    if (is_steered || goes_round() || stage_.options().is_documented) {
        return "moving";
    }
    return phase.direction == opening_direction() ? "opening" : "closing";
}

Phase& Mover::next_phase() {
    Phase next = phase();
    next.progress = progress_at(next, stage_.now());
    next.since = stage_.now();
    return phases_.emplace_back(next);
}

const Phase& Mover::phase_at(Ticks time) const {
    return *std::prev(std::ranges::upper_bound(phases_, std::max<Ticks>(time, -1), {}, &Phase::since));
}

std::optional<Pose> Mover::pose(Ticks time) const {
    const Phase& then = phase_at(time);
    if (then.route == nullptr) {
        return std::nullopt;
    }
    return pose_at(path_, *then.route, progress_at(then, time), then.heading);
}

} // namespace formats::gothic::tracing
