#include "games/gothic/trace/trigger.hpp"

#include <fmt/format.h>

namespace formats::gothic::tracing {
namespace {

using Kind = Message::Kind;

/// Gothic II saves the state in a field of its own, Gothic I among the flags.
bool starts_enabled(const zengin::Object& trigger) {
    if (trigger.field("isEnabled")) {
        return trigger.integer("isEnabled") != 0;
    }
    return trigger.flag("flags", trigger.field("countCanBeActivated") ? "isEnabled" : "startEnabled");
}

std::string_view reaction_flag(Kind kind) {
    if (kind == Kind::damage) {
        return "reactToOnDamage";
    }
    return kind == Kind::touch || kind == Kind::untouch ? "reactToOnTouch" : "reactToOnTrigger";
}

std::string_view response_flag(Sender::Kind kind) {
    if (kind == Sender::Kind::player) {
        return "respondToPC";
    }
    return kind == Sender::Kind::npc ? "respondToNPC" : "respondToObject";
}

} // namespace

Trigger::Trigger(Stage& stage, std::uint32_t vob)
    : Actor(stage, vob), is_enabled_(starts_enabled(object_)),
      activations_left_(object_.integer(object_.field("countCanBeActivated") ? "countCanBeActivated"
                                                                             : "numCanBeActivated")) {
    if (object_.real("nextTimeTriggerable") > 0) {
        stage.trace().assume("Waits and delays that were running when the game was saved are over.");
    }
}

void Trigger::receive(const Message& message) {
    switch (message.kind) {
    case Kind::enable:
    case Kind::disable:
    case Kind::toggle:
        is_enabled_ = message.kind == Kind::toggle ? !is_enabled_ : message.kind == Kind::enable;
        log(is_enabled_ ? "enabled" : "disabled");
        break;
    case Kind::trigger:
    case Kind::touch:
    case Kind::damage:
        try_to_activate(message);
        break;
    case Kind::untrigger:
    case Kind::untouch:
        try_to_deactivate(message);
        break;
    default:
        ignore(fmt::format("a {} has no use for that", object_.class_name()));
    }
}

bool Trigger::responds_to(const Sender& sender) const {
    const std::string_view name = object_.text("respondToVobName");
    if (!name.empty() && sender.vob != none && equal_any_case(name, stage_.world().vobs()[sender.vob].name)) {
        return true;
    }
    return sender.kind == Sender::Kind::script || object_.flag("filterFlags", response_flag(sender.kind));
}

bool Trigger::responds_to_all() const {
    using enum Sender::Kind;
    return responds_to({player}) && responds_to({npc}) && responds_to({object});
}

std::string Trigger::refusal(const Message& message) const {
    if (!is_enabled_) {
        return "it is disabled";
    }
    if (!object_.flag("filterFlags", reaction_flag(message.kind))) {
        return fmt::format("{} is off", reaction_flag(message.kind));
    }
    if (message.relay != none && !responds_to_all()) {
        stage_.trace().assume("The respondTo filters go by whoever set the chain off. Once a mover has "
                              "arrived, that is the mover.");
    }
    if (!responds_to(message.sender)) {
        return fmt::format("{} is off", response_flag(message.sender.kind));
    }
    if (const float threshold = object_.real("damageThreshold");
        message.kind == Kind::damage && static_cast<float>(message.value) < threshold) {
        return "damageThreshold is " + format_number(threshold);
    }
    if (activations_left_ == 0) {
        return "numCanBeActivated is used up";
    }
    if (stage_.now() < deaf_until_) {
        return fmt::format("retriggerWaitSec runs until {} s", format_number(to_seconds(deaf_until_)));
    }
    return {};
}

void Trigger::try_to_activate(const Message& message) {
    if (const std::string reason = refusal(message); !reason.empty()) {
        ignore(reason);
        return;
    }
    activations_left_ -= activations_left_ > 0 ? 1 : 0;
    deaf_until_ = stage_.now() + to_ticks(object_.real("retriggerWaitSec"));
    if (fire_delay() == 0) {
        activate(message.sender);
        return;
    }
    log("waits", fmt::format("{} s (fireDelaySec)", format_number(to_seconds(fire_delay()))));
    stage_.after(fire_delay(), [this, sender = message.sender] { activate(sender); });
}

void Trigger::try_to_deactivate(const Message& message) {
    // A mover acts on an untrigger itself, which is not sending one.
    const bool is_passed_on = message.kind == Kind::untouch || !object_.is_a("zCMover");
    if (const std::string reason = refusal(message); !reason.empty()) {
        ignore(reason);
    } else if (is_passed_on && !object_.flag("flags", "sendUntrigger")) {
        ignore("sendUntrigger is off");
    } else {
        deactivate(message.sender);
    }
}

void Trigger::activate(const Sender& sender) {
    if (object_.is_a("oCCSTrigger")) {
        log_field("cutscene", "triggerTarget");
        return;
    }
    if (object_.is_a("zCTriggerTeleport")) {
        log("teleport", fmt::format("{} to {}", stage_.name_of(sender),
                                    stage_.world().archive().decoded(object_.text("triggerTarget"))));
        return;
    }
    if (!object_.text("scriptFunc").empty()) {
        log_field("script", "scriptFunc");
        stage_.trace().assume("Scripts are not run, so what they set off is not shown.");
    }
    log_field("change-level", "levelName");
    send("triggerTarget", {Kind::trigger, sender});
}

void Trigger::deactivate(const Sender& sender) {
    if (!object_.is_a("oCCSTrigger") && !object_.is_a("zCTriggerTeleport")) {
        send("triggerTarget", {Kind::untrigger, sender});
    }
}

} // namespace formats::gothic::tracing
