#include "games/gothic/trace/relays.hpp"

#include "games/gothic/trace/mover.hpp"

#include <fmt/format.h>

#include <random>

namespace formats::gothic::tracing {
namespace {

using Kind = Message::Kind;

/// The count of a list that a file stores in a byte.
std::size_t list_length(const zengin::Object& object, std::string_view key) {
    return static_cast<std::size_t>(std::clamp(object.integer(key), 0, 255));
}

class TriggerList final : public Trigger {
public:
    TriggerList(Stage& stage, std::uint32_t vob)
        : Trigger(stage, vob), count_(list_length(object_, "numTarget")),
          next_(list_length(object_, "actTarget")), random_(stage.options().seed) {
        if (!object_.text("triggerTarget").empty() || object_.real("fireDelaySec") > 0) {
            stage.trace().assume("A trigger list does not use its own triggerTarget and fireDelaySec.");
        }
    }

private:
    void activate(const Sender& sender) override {
        const std::string_view process = object_.choice("listProcess");
        if (count_ > 0 && process == "NEXT") {
            send_one(next_++ % count_, sender);
        } else if (count_ > 0 && process == "RANDOM") {
            stage_.trace().assume(fmt::format("A random trigger list picks its targets with the seed {}; the "
                                              "game may pick any.",
                                              stage_.options().seed));
            send_one(random_() % count_, sender);
        } else {
            send_all({Kind::trigger, sender});
        }
    }

    void deactivate(const Sender& sender) override { send_all({Kind::untrigger, sender}); }
    [[nodiscard]] Ticks fire_delay() const override { return 0; }

    [[nodiscard]] Ticks delay_of(std::size_t index) const {
        return to_ticks(object_.real(fmt::format("fireDelay{}", index)));
    }

    void send_one(std::size_t index, const Sender& sender) const {
        send(fmt::format("triggerTarget{}", index), {Kind::trigger, sender}, delay_of(index));
    }

    void send_all(const Message& message) const {
        Ticks delay = 0;
        for (std::size_t index = 0; index < count_; ++index) {
            delay += delay_of(index);
            send(fmt::format("triggerTarget{}", index), message, delay);
        }
        if (delay > 0) {
            stage_.trace().assume("The delays of a trigger list add up: each counts from the target before.");
        }
    }

    std::size_t count_;
    std::size_t next_;
    std::mt19937 random_;
};

/// What knows only triggers and untriggers.
class Relay : public Actor {
public:
    using Actor::Actor;

    void receive(const Message& message) override {
        if (message.kind == Kind::trigger || message.kind == Kind::untrigger) {
            relay(message);
        } else if (message.kind == Kind::untouch && object_.is_a("zCTriggerUntouch")) {
            send("triggerTarget", {Kind::trigger, message.sender});
        } else {
            ignore(fmt::format("a {} has no use for that", object_.class_name()));
        }
    }

private:
    virtual void relay(const Message& message) { send("triggerTarget", message); }
};

class MessageFilter final : public Relay {
public:
    using Relay::Relay;

private:
    void relay(const Message& message) override {
        static constexpr std::array kinds{Kind::trigger, Kind::untrigger, Kind::enable, Kind::disable,
                                          Kind::toggle};
        const std::string_view key = message.kind == Kind::trigger ? "onTrigger" : "onUntrigger";
        const auto choice = static_cast<std::size_t>(object_.integer(key));
        if (choice >= 1 && choice <= kinds.size()) {
            send("triggerTarget", {kinds[choice - 1], message.sender});
        } else {
            ignore(fmt::format("{} sends nothing", key));
        }
    }
};

class MoverController final : public Relay {
public:
    using Relay::Relay;

private:
    void relay(const Message& message) override {
        static constexpr std::array kinds{Kind::goto_key, Kind::goto_key_in_order, Kind::next_key,
                                          Kind::previous_key};
        const auto choice = static_cast<std::size_t>(object_.integer("moverMessage"));
        if (message.kind != Kind::trigger) {
            ignore("only a trigger makes it steer");
        } else if (choice < kinds.size()) {
            const double keyframe = object_.integer("gotoFixedKey");
            send("triggerTarget", {kinds[choice], message.sender, keyframe});
        } else {
            ignore("its moverMessage is not one that the engine knows");
        }
    }
};

class CodeMaster final : public Relay {
public:
    CodeMaster(Stage& stage, std::uint32_t vob) : Relay(stage, vob) {
        const std::size_t count = list_length(object_, "numSlaves");
        for (std::size_t index = 0; index < count; ++index) {
            slaves_.push_back(to_upper(object_.text(fmt::format("slaveVobName{}", index))));
            if (const zengin::Object saved = object_.object(fmt::format("slaveTriggered{}", index))) {
                fired_.push_back(to_upper(saved.text("vobName")));
            }
        }
    }

private:
    void relay(const Message& message) override {
        const std::uint32_t slave = message.last_vob();
        const std::string name = slave == none ? "" : to_upper(stage_.world().vobs()[slave].name);
        const bool is_ordered = object_.integer("orderRelevant") != 0;
        if (name.empty() || std::ranges::count(slaves_, name) == 0) {
            ignore("the sender is not one of its slaves");
        } else if (message.kind == Kind::trigger && is_ordered) {
            count_in_order(name, message.sender);
        } else if (message.kind == Kind::trigger) {
            count_in_any_order(name, message.sender);
        } else if (!is_ordered && object_.integer("untriggerCancels") != 0) {
            std::erase(fired_, name);
            log_progress();
        } else {
            ignore(is_ordered ? "orderRelevant is on" : "untriggerCancels is off");
        }
    }

    void count_in_order(const std::string& name, const Sender& sender) {
        fired_.push_back(name);
        const bool is_right = std::ranges::mismatch(fired_, slaves_).in1 == fired_.end();
        if (fired_.size() >= slaves_.size() || (!is_right && object_.integer("firstFalseIsFailure") != 0)) {
            finish(is_right, sender);
        } else {
            log_progress();
        }
    }

    /// A slave that is listed twice counts twice.
    void count_in_any_order(const std::string& name, const Sender& sender) {
        std::erase(fired_, name);
        fired_.insert(fired_.end(), std::ranges::count(slaves_, name), name);
        if (fired_.size() >= slaves_.size()) {
            finish(true, sender);
        } else {
            log_progress();
        }
    }

    void finish(bool is_right, const Sender& sender) {
        fired_.clear();
        log(is_right ? "code-right" : "code-wrong");
        send(is_right ? "triggerTarget" : "triggerTargetFailure", {Kind::trigger, sender});
    }

    void log_progress() const {
        std::vector<std::string> names;
        for (const std::string& slave : slaves_) {
            names.push_back(stage_.world().archive().decoded(slave));
        }
        log("waits", fmt::format("with {} of {}: {}", fired_.size(), counted(slaves_.size(), "slave"),
                                 join(names, ", ")));
    }

    std::vector<std::string> slaves_;
    std::vector<std::string> fired_;
};

/// A lever, a wheel, a button or any other oCMobInter.
class Switch final : public Relay {
public:
    using Relay::Relay;

    void receive(const Message& message) override {
        if (message.kind != Kind::use) {
            Relay::receive(message);
            return;
        }
        stage_.trace().assume(
            "Using a switch takes no time, and its conditions, items and locks allow it. It "
            "starts off; without rewind, every second use sends an untrigger.");
        const bool turns_on = !is_on_;
        is_on_ = turns_on && object_.integer("rewind") == 0;
        if (turns_on) {
            log_field("script", "onStateFunc");
        }
        send("triggerTarget", {turns_on ? Kind::trigger : Kind::untrigger, message.sender});
    }

private:
    bool is_on_ = false;
};

/// A camera, a sound, a light: what it does with the message is not traced.
class Receiver final : public Actor {
public:
    using Actor::Actor;

    void receive(const Message& /*message*/) override {
        stage_.trace().assume(
            "What cameras, sounds, lights and other targets do with an event is not traced.");
    }
};

template <class T> std::unique_ptr<Actor> make(Stage& stage, std::uint32_t vob) {
    return std::make_unique<T>(stage, vob);
}

struct Role {
    std::string_view class_name;
    Stage::MakeActor make;
};

/// Subclasses come before their bases.
constexpr std::array<Role, 9> roles{{
    {"zCMover", make<Mover>},
    {"zCTriggerList", make<TriggerList>},
    {"zCTrigger", make<Trigger>},
    {"zCTriggerUntouch", make<Relay>},
    {"zCTriggerWorldStart", make<Relay>},
    {"zCMessageFilter", make<MessageFilter>},
    {"zCMoverControler", make<MoverController>},
    {"zCCodeMaster", make<CodeMaster>},
    {"oCMobInter", make<Switch>},
}};

const Role* role_of(const zengin::Object& vob) {
    const auto role =
        std::ranges::find_if(roles, [&](const Role& each) { return vob.is_a(each.class_name); });
    return role == roles.end() ? nullptr : &*role;
}

} // namespace

std::unique_ptr<Actor> make_actor(Stage& stage, std::uint32_t vob) {
    const Role* role = role_of(stage.world().vobs()[vob].object);
    return role != nullptr ? role->make(stage, vob) : make<Receiver>(stage, vob);
}

bool can_act(const zengin::Object& vob) {
    return role_of(vob) != nullptr;
}

} // namespace formats::gothic::tracing
