#include "games/gothic/trace/mover.hpp"

#include <fmt/format.h>

namespace formats::gothic::tracing {

using Kind = Message::Kind;

void Mover::receive(const Message& message) {
    switch (message.kind) {
    case Kind::lock:
    case Kind::unlock:
        set_locked(message.kind == Kind::lock);
        break;
    case Kind::block:
        block(message.sender);
        break;
    case Kind::goto_key:
    case Kind::goto_key_in_order:
    case Kind::next_key:
    case Kind::previous_key:
        steer(message);
        break;
    case Kind::enable:
    case Kind::disable:
    case Kind::toggle:
        Trigger::receive(message);
        next_phase().is_disabled = !is_enabled();
        break;
    default:
        if (message.kind != Kind::use && phase().is_locked && refusal(message).empty()) {
            can_move(); // Says why not, without using up an activation.
        } else if (message.kind == Kind::untrigger && behaviour_ == Behaviour::toggle) {
            try_to_activate(message);
        } else {
            Trigger::receive(message);
        }
    }
}

void Mover::resume() {
    if (phase().direction != 0) {
        await_arrival();
    } else if (behaviour_ == Behaviour::open_timed && phase().progress != 0 && is_open_or_opening()) {
        wait_open();
    }
}

bool Mover::can_move() {
    if (phase().is_locked) {
        ignore("it is locked");
        play("sfxUseLocked");
        return false;
    }
    if (phase().route == nullptr && !is_animated_) {
        ignore(path_fault(path_));
        return false;
    }
    return true;
}

void Mover::activate(const Sender& sender) {
    if (!can_move()) {
        return;
    }
    const bool is_open = is_open_or_opening();
    const bool is_at_rest = phase().direction == 0;
    if (behaviour_ == Behaviour::single_keys) {
        ignore("NSTATE_SINGLE_KEYS moves only for a zCMoverControler");
    } else if (behaviour_ > Behaviour::single_keys) {
        ignore("its moverBehavior is not one that the engine knows");
    } else if (behaviour_ == Behaviour::loop && !is_at_rest) {
        ignore("its loop is running");
    } else if (behaviour_ == Behaviour::toggle || behaviour_ == Behaviour::loop || !is_open) {
        board(sender);
        head_for(!is_open || goes_round());
    } else if (behaviour_ == Behaviour::open_timed && is_at_rest) {
        board(sender);
        wait_open();
    } else {
        ignore(is_at_rest ? "it is open" : "it is opening");
    }
}

void Mover::deactivate(const Sender& sender) {
    if (behaviour_ == Behaviour::toggle) {
        activate(sender);
    } else if (behaviour_ != Behaviour::trigger_control) {
        ignore(fmt::format("{} has no use for that", object_.choice("moverBehavior")));
    } else if (!is_open_or_opening()) {
        ignore(phase().direction == 0 ? "it is closed" : "it is closing");
    } else if (can_move()) {
        board(sender);
        head_for(false);
    }
}

void Mover::board(const Sender& sender) {
    if (object_.integer("autoLinkEnabled") != 0 && sender.kind != Sender::Kind::script &&
        sender.vob != vob()) {
        boardings_.push_back({stage_.now(), sender});
        log("carries", stage_.name_of(sender));
    }
}

void Mover::steer(const Message& message) {
    if (behaviour_ != Behaviour::single_keys || is_animated_) {
        ignore("only a mover with NSTATE_SINGLE_KEYS and keyframes can be steered");
        return;
    }
    if (!is_enabled() || phase().direction != 0) {
        ignore(is_enabled() ? "it is under way" : "it is disabled");
        return;
    }
    if (!can_move()) {
        return;
    }
    const auto count = static_cast<std::int64_t>(path_.keyframes.size());
    const std::int64_t from = std::llround(pose(stage_.now())->keyframe);
    const std::int64_t beside = (from + (message.kind == Kind::next_key ? 1 : count - 1)) % count;
    const std::int64_t to = has_value(message.kind) ? std::llround(message.value) : beside;
    if (to < 0 || to >= count || to == from) {
        ignore(to == from ? "it is on that keyframe" : fmt::format("its keyframes are 0 to {}", count - 1));
        return;
    }
    const auto make_route = message.kind == Kind::goto_key_in_order ? route_in_order : route_direct;
    Phase& next = next_phase();
    next.route = &routes_.emplace_back(
        make_route(path_, static_cast<std::size_t>(from), static_cast<std::size_t>(to)));
    next.progress = 0;
    board(message.sender);
    log("moving", fmt::format("to keyframe {}", to));
    play("sfxOpenStart");
    set_off(1);
}

void Mover::set_locked(bool is_locked) {
    if (phase().is_locked == is_locked) {
        ignore(is_locked ? "it is locked" : "it is not locked");
        return;
    }
    next_phase().is_locked = is_locked;
    log(is_locked ? "locked" : "unlocked");
    play(is_locked ? "sfxLock" : "sfxUnlock");
    if (!is_animated_ || phase().direction != 0) {
        return;
    }
    // Spacer's help file spells these with _2_, the zCMover page with _TO_.
    const bool is_documented = stage_.options().is_documented;
    const std::string_view locking = is_documented ? "T_UNLOCKED_TO_LOCKED" : "T_UNLOCKED_2_LOCKED";
    const std::string_view unlocking = is_documented ? "T_LOCKED_TO_UNLOCKED" : "T_LOCKED_2_UNLOCKED";
    const std::string_view change = is_locked ? locking : unlocking;
    animate(change);
    stage_.after(stage_.options().animation_length, [this, change, is_locked] {
        if (phase().animation == change) {
            animate(is_locked ? "S_LOCKED" : "S_UNLOCKED");
        }
    });
}

void Mover::block(const Sender& sender) {
    if (phase().direction == 0) {
        ignore("it is at rest");
        return;
    }
    stage_.trace().assume("A mover that is blocked goes on.");
    if (const float damage = object_.real("touchBlockerDamage"); damage > 0) {
        log("deals-damage", fmt::format("{} to {}", format_number(damage), stage_.name_of(sender)));
    }
}

void Mover::head_for(bool is_open) {
    const std::string_view event = is_open ? "opening" : "closing";
    const bool is_estimate =
        phase().route != nullptr && std::ranges::any_of(*phase().route, &Segment::only_rotates);
    log(goes_round() ? "moving" : event, is_estimate ? "the time is an estimate" : "");
    play(is_open ? "sfxOpenStart" : "sfxCloseStart");
    set_off(is_open ? opening_direction() : -opening_direction());
    animate(is_open ? "T_CLOSED_2_OPEN" : "T_OPEN_2_CLOSED");
}

void Mover::set_off(int direction) {
    if (phase().direction == 0) {
        play("sfxMoving");
    }
    Phase& next = next_phase();
    next.direction = direction;
    next.heading = direction;
    next.state = state_of(next);
    await_arrival();
}

void Mover::await_arrival() {
    const Ticks progress = progress_at(phase(), stage_.now());
    stage_.after(phase().direction > 0 ? length(phase()) - progress : progress, [this, run = ++run_] {
        if (run == run_) {
            arrive();
        }
    });
}

void Mover::arrive() {
    if (goes_round()) {
        log("lap");
        stage_.mark_repeat();
        await_arrival();
        return;
    }
    Phase& next = next_phase();
    next.direction = 0;
    next.state = state_of(next);
    play("sfxMoving", "sound-stops");
    if (behaviour_ == Behaviour::single_keys) {
        log("arrived", fmt::format("at keyframe {}", next.route->back().to));
        play("sfxOpenEnd");
        return;
    }
    const bool is_open = is_open_or_opening();
    log(is_open ? "open" : "closed");
    play(is_open ? "sfxOpenEnd" : "sfxCloseEnd");
    animate(is_open ? "S_OPEN" : "S_CLOSED");
    send("triggerTarget", {is_open ? Kind::trigger : Kind::untrigger, {Sender::Kind::object, vob()}});
    if (behaviour_ == Behaviour::loop) {
        if (phase().progress == 0) {
            stage_.mark_repeat();
        }
        head_for(!is_open);
    } else if (behaviour_ == Behaviour::open_timed && is_open) {
        wait_open();
    }
}

void Mover::wait_open() {
    const Ticks wait = to_ticks(object_.real("stayOpenTimeSec"));
    log("waits", fmt::format("{} s (stayOpenTimeSec)", format_number(to_seconds(wait))));
    stage_.after(wait, [this, run = ++run_] {
        if (run == run_) {
            head_for(false);
        }
    });
}

void Mover::animate(std::string_view animation) {
    if (is_animated_) {
        next_phase().animation = animation;
        log("animation", animation);
    }
}

void Mover::play(std::string_view key, std::string_view event) const {
    if (const std::string_view sound = object_.text(key); !sound.empty()) {
        log(event, fmt::format("{} ({})", stage_.world().archive().decoded(sound), key));
    }
}

} // namespace formats::gothic::tracing
