#include "games/gothic/trace/stage.hpp"

#include <fmt/format.h>

namespace formats::gothic::tracing {
namespace {

/// With no duration, something endless is shown for at least the one and at most the other.
constexpr Ticks shortest_endless_run = 10 * ticks_per_second;
constexpr Ticks longest_run = 3600 * ticks_per_second;
/// A chain in which no VOB acts twice has at most this many actions for each: getting the message,
/// the fire delay, opening, waiting and closing.
constexpr std::size_t most_causes_per_actor = 5;
constexpr std::size_t repeat_causes = std::numeric_limits<std::size_t>::max() / 2;
/// One more than the longest trigger list can send.
constexpr std::size_t most_messages_per_instant = 256;
/// The rest of the sample limit is left for samples.
constexpr std::size_t most_events = max_trace_samples / 10;

} // namespace

Actor::Actor(Stage& stage, std::uint32_t vob)
    : stage_(stage), object_(stage.world().vobs()[vob].object), vob_(vob), id_(stage.world().vob_key(vob)) {}

void Actor::log(std::string_view event, std::string_view detail) const {
    stage_.trace().event({to_seconds(stage_.now()), id_, std::string(event), std::string(detail)});
}

void Actor::log_field(std::string_view event, std::string_view key) const {
    if (const std::string_view text = object_.text(key); !text.empty()) {
        log(event, stage_.world().archive().decoded(text));
    }
}

void Actor::send(std::string_view key, Message message, Ticks delay) const {
    const std::string_view name = object_.text(key);
    if (!name.empty()) {
        message.relay = vob_;
        stage_.after(delay, [&stage = stage_, name, message] { stage.deliver_by_name(name, message); });
    }
}

Stage::Stage(const World& world, const Options& options, Trace& trace, MakeActor make_actor)
    : world_(world), options_(options), trace_(trace), make_actor_(make_actor),
      worth_waiting_until_(shortest_endless_run) {}

Actor& Stage::actor(std::uint32_t vob) {
    Actor*& known = actor_by_vob_[vob];
    if (known == nullptr) {
        known = actors_.emplace_back(make_actor_(*this, vob)).get();
    }
    return *known;
}

std::string Stage::name_of(const Sender& sender) const {
    return sender.vob != none ? world_.vob_key(sender.vob)
                              : std::string(sender_names[static_cast<std::size_t>(sender.kind)]);
}

std::string Stage::describe(const Message& message) const {
    const std::string value = has_value(message.kind) ? format_number(message.value) + " " : "";
    return fmt::format("{}from {}", value, name_of({message.sender.kind, message.last_vob()}));
}

void Stage::after(Ticks delay, std::function<void()> action) {
    if (causes_ <= most_causes_per_actor * actors_.size()) {
        worth_waiting_until_ = std::max(worth_waiting_until_, now_ + delay);
    }
    if (delay == 0 && causes_ > 0) {
        at_once_.push_back({std::move(action), causes_});
    } else {
        later_.emplace(now_ + delay, Action{std::move(action), causes_});
    }
}

void Stage::deliver(std::uint32_t vob, const Message& message) {
    Actor& receiver = actor(vob);
    const std::size_t count = ++messages_this_instant_[vob];
    if (count <= most_messages_per_instant) {
        receiver.log(message_names[static_cast<std::size_t>(message.kind)], describe(message));
        receiver.receive(message);
    } else if (count == most_messages_per_instant + 1) {
        receiver.log("endless-chain", "messages go round with no delay; the rest are dropped");
    }
}

void Stage::deliver_by_name(std::string_view name, const Message& message) {
    const std::span<const std::uint32_t> receivers = world_.named(name);
    for (const std::uint32_t vob : receivers) {
        deliver(vob, message);
    }
    if (receivers.empty()) {
        const std::string id = world_.archive().decoded(name);
        const std::string event(message_names[static_cast<std::size_t>(message.kind)]);
        trace_.event({to_seconds(now_), id, event, describe(message)});
        trace_.event({to_seconds(now_), id, "not-found", "no VOB in this file has that name"});
    }
}

void Stage::mark_repeat() {
    causes_ = repeat_causes;
}

/// A message with no delay is a call in the engine, so all that it sets off comes before the next one.
void Stage::run_with_effects(Action first) {
    at_once_.push_back(std::move(first));
    while (!at_once_.empty() && trace_.events().size() < most_events) {
        const Action action = std::move(at_once_.back());
        at_once_.pop_back();
        const auto waiting = static_cast<std::ptrdiff_t>(at_once_.size());
        causes_ = action.causes + 1;
        action.run();
        std::reverse(at_once_.begin() + waiting, at_once_.end());
    }
}

Ticks Stage::run(std::optional<Ticks> duration) {
    const auto end = [&] { return duration.value_or(std::min(worth_waiting_until_, longest_run)); };
    while (!later_.empty() && later_.begin()->first <= end()) {
        auto next = later_.extract(later_.begin());
        if (next.key() != now_) {
            messages_this_instant_.clear();
        }
        now_ = next.key();
        run_with_effects(std::move(next.mapped()));
        if (trace_.events().size() + later_.size() >= most_events) {
            trace_.assume(
                fmt::format("The trace is cut short at {} s, where the chain has grown to a million "
                            "events.",
                            format_number(to_seconds(now_))));
            return now_;
        }
    }
    if (!duration && !later_.empty()) {
        trace_.assume(fmt::format("Not all is at rest when the trace stops at {} s; --duration shows more.",
                                  format_number(to_seconds(end()))));
    }
    return duration || !later_.empty() ? end() : now_;
}

} // namespace formats::gothic::tracing
