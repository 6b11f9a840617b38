#pragma once

#include "games/gothic/trace/ticks.hpp"
#include "games/gothic/world.hpp"
#include "workspace/trace.hpp"

#include <functional>
#include <map>
#include <memory>

namespace formats::gothic::tracing {

/// Who set a message off. It stays the same along a chain, as the engine's instigator does.
struct Sender {
    enum class Kind : std::uint8_t { player, npc, object, script };

    Kind kind = Kind::player;
    std::uint32_t vob = none;
};

inline constexpr std::array<std::string_view, 4> sender_names{"player", "npc", "object", "script"};

struct Message {
    enum class Kind : std::uint8_t {
        trigger,
        untrigger,
        enable,
        disable,
        toggle,
        touch,
        untouch,
        damage,
        use,
        lock,
        unlock,
        block,
        goto_key,
        goto_key_in_order,
        next_key,
        previous_key,
    };

    Kind kind = Kind::trigger;
    Sender sender;
    double value = 0;           ///< The damage, or the keyframe.
    std::uint32_t relay = none; ///< The VOB that passed it on.

    /// The VOB that it comes from directly, if any.
    [[nodiscard]] std::uint32_t last_vob() const { return relay != none ? relay : sender.vob; }
};

inline constexpr std::array<std::string_view, 16> message_names{
    "trigger",  "untrigger",   "enable", "disable", "toggle", "touch",    "untouch",
    "damage",   "use",         "lock",   "unlock",  "block",  "goto-key", "goto-key-in-order",
    "next-key", "previous-key"};

constexpr bool has_value(Message::Kind kind) {
    using enum Message::Kind;
    return kind == damage || kind == goto_key || kind == goto_key_in_order;
}

struct Options {
    /// Follow the zCMover page where saved games and OpenGothic disagree with it.
    bool is_documented = false;
    Ticks animation_length = ticks_per_second;
    std::uint32_t seed = 1;
};

class Stage;

/// A VOB that takes part.
class Actor {
public:
    Actor(Stage& stage, std::uint32_t vob);
    Actor(const Actor&) = delete;
    Actor& operator=(const Actor&) = delete;
    virtual ~Actor() = default;

    virtual void receive(const Message& message) = 0;
    /// Goes on with what a saved game has it doing.
    virtual void resume() {}

    [[nodiscard]] const std::string& id() const { return id_; }
    [[nodiscard]] std::uint32_t vob() const { return vob_; }

    void log(std::string_view event, std::string_view detail = {}) const;
    /// Logs a field's text, if it has any.
    void log_field(std::string_view event, std::string_view key) const;
    void ignore(std::string_view reason) const { log("ignored", reason); }

protected:
    /// To every VOB with the name that the field holds.
    void send(std::string_view key, Message message, Ticks delay = 0) const;

    Stage& stage_;
    zengin::Object object_;

private:
    std::uint32_t vob_;
    std::string id_;
};

/// A world's clock and the messages on their way.
class Stage {
public:
    using MakeActor = std::unique_ptr<Actor> (*)(Stage&, std::uint32_t vob);

    Stage(const World& world, const Options& options, Trace& trace, MakeActor make_actor);

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const Options& options() const { return options_; }
    [[nodiscard]] Trace& trace() const { return trace_; }
    [[nodiscard]] Ticks now() const { return now_; }

    /// Makes it on first use.
    Actor& actor(std::uint32_t vob);
    /// In the order in which they came to take part.
    [[nodiscard]] const std::vector<std::unique_ptr<Actor>>& actors() const { return actors_; }
    [[nodiscard]] std::string name_of(const Sender& sender) const;

    void after(Ticks delay, std::function<void()> action);
    void deliver(std::uint32_t vob, const Message& message);
    /// The name is in the file's code page.
    void deliver_by_name(std::string_view name, const Message& message);
    /// What follows from here on is a repeat, which a trace with no duration does not wait for.
    void mark_repeat();

    /// Returns the time at which it stopped.
    Ticks run(std::optional<Ticks> duration);
    [[nodiscard]] bool is_at_rest() const { return later_.empty(); }

private:
    struct Action {
        std::function<void()> run;
        std::size_t causes = 0; ///< How many actions led up to it.
    };

    void run_with_effects(Action first);
    [[nodiscard]] std::string describe(const Message& message) const;

    const World& world_;
    Options options_;
    Trace& trace_;
    MakeActor make_actor_;
    std::vector<std::unique_ptr<Actor>> actors_;
    std::map<std::uint32_t, Actor*> actor_by_vob_;

    Ticks now_ = 0;
    Ticks worth_waiting_until_;
    std::size_t causes_ = 0;
    std::multimap<Ticks, Action> later_;
    std::vector<Action> at_once_;
    std::map<std::uint32_t, std::size_t> messages_this_instant_;
};

} // namespace formats::gothic::tracing
