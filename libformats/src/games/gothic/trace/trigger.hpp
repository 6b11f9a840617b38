#pragma once

#include "games/gothic/trace/stage.hpp"

namespace formats::gothic::tracing {

/// A zCTrigger: it filters what it gets, and passes the rest on to its target.
class Trigger : public Actor {
public:
    Trigger(Stage& stage, std::uint32_t vob);

    void receive(const Message& message) override;

protected:
    /// Called for what has passed the filters; `activate` after the fire delay.
    virtual void activate(const Sender& sender);
    virtual void deactivate(const Sender& sender);
    [[nodiscard]] virtual Ticks fire_delay() const { return to_ticks(object_.real("fireDelaySec")); }

    /// Why a trigger, untrigger, touch, untouch or damage does not pass; empty when it does.
    [[nodiscard]] std::string refusal(const Message& message) const;
    /// Uses up an activation if the message passes.
    void try_to_activate(const Message& message);
    [[nodiscard]] bool is_enabled() const { return is_enabled_; }

private:
    [[nodiscard]] bool responds_to(const Sender& sender) const;
    [[nodiscard]] bool responds_to_all() const;
    void try_to_deactivate(const Message& message);

    bool is_enabled_;
    std::int32_t activations_left_; ///< Negative for no limit.
    Ticks deaf_until_ = 0;
};

} // namespace formats::gothic::tracing
