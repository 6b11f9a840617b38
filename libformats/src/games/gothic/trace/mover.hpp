#pragma once

#include "games/gothic/trace/path.hpp"
#include "games/gothic/trace/trigger.hpp"

#include <deque>

namespace formats::gothic::tracing {

/// What a mover does from one moment until the next change.
struct Phase {
    Ticks since = 0;
    std::string_view state;
    const Route* route = nullptr; ///< Null for a mover that has no keyframes to follow.
    Ticks progress = 0;           ///< Along the route or animation, at `since`.
    int direction = 0;            ///< 1 towards the end of the route, -1 back, 0 at rest.
    int heading = 0;              ///< The last direction that was not 0.
    std::string_view animation;
    bool is_locked = false;
    bool is_disabled = false;
};

/// From `since` on, the sender keeps its distance from the mover.
struct Boarding {
    Ticks since = 0;
    Sender rider;
};

/// A zCMover. It keeps its history, so that it can be sampled when the run is over.
class Mover final : public Trigger {
public:
    Mover(Stage& stage, std::uint32_t vob);

    void receive(const Message& message) override;
    void resume() override;

    [[nodiscard]] bool is_animated() const { return is_animated_; }
    [[nodiscard]] bool has_moved() const { return run_ > 0; }
    [[nodiscard]] const std::vector<Boarding>& boardings() const { return boardings_; }
    /// A time before 0 gives the starting state.
    [[nodiscard]] const Phase& phase_at(Ticks time) const;
    /// None for a mover that has no keyframes to follow.
    [[nodiscard]] std::optional<Pose> pose(Ticks time) const;

private:
    enum class Behaviour : std::uint8_t { toggle, trigger_control, open_timed, loop, single_keys };

    void activate(const Sender& sender) override;
    void deactivate(const Sender& sender) override;

    void restore_saved_state();
    void name_assumptions() const;
    bool can_move();
    void board(const Sender& sender);
    void steer(const Message& message);
    void set_locked(bool is_locked);
    void block(const Sender& sender);

    void head_for(bool is_open);
    void set_off(int direction);
    void await_arrival();
    void arrive();
    void wait_open();

    void animate(std::string_view animation);
    void play(std::string_view key, std::string_view event = "sound") const;
    /// Brings the phase up to the present, for changing.
    Phase& next_phase();

    [[nodiscard]] const Phase& phase() const { return phases_.back(); }
    [[nodiscard]] Ticks length(const Phase& phase) const;
    [[nodiscard]] Ticks progress_at(const Phase& phase, Ticks time) const;
    [[nodiscard]] int opening_direction() const { return stage_.options().is_documented ? -1 : 1; }
    [[nodiscard]] bool goes_round() const;
    [[nodiscard]] bool is_open_or_opening() const;
    [[nodiscard]] std::string_view state_of(const Phase& phase) const;

    Path path_;
    Behaviour behaviour_;
    bool is_animated_;
    std::deque<Route> routes_;
    std::vector<Phase> phases_;
    std::vector<Boarding> boardings_;
    /// Counts runs and waits; a timer of an earlier one is void.
    std::size_t run_ = 0;
};

} // namespace formats::gothic::tracing
