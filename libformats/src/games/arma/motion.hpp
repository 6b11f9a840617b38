#pragma once

#include "base/geometry.hpp"
#include "games/arma/haunt.hpp"

// What crosses the network, and what a client makes of it.
namespace formats::arma {

enum class Phase : std::uint8_t { inert, patrol, traversal, fly, hunt, scare, disabled, unregistered };

std::string_view phase_name(Phase phase);
/// Whether the skull is registered and not yet disabled.
bool is_active(Phase phase);

/// All that the server ever sends about a skull: a change of phase or target. The latest one is
/// enough to place the skull.
struct Message {
    double time = 0;
    Phase phase = Phase::inert;
    Vec3 from{};
    Vec3 to{};
    double duration = 0;
    double elapsed = 0; ///< Of the duration, at `time`.
    bool is_frozen = false;
    const Player* victim = nullptr;
    RoutePoint victim_pose; ///< As a scare begins. Only the victim's own client knows its camera.

    [[nodiscard]] double elapsed_at(double now) const { return elapsed + (is_frozen ? 0 : now - time); }
};

Vec3 point_between(const Vec3& from, const Vec3& to, double part);
/// "12.5,3,-1", to the millimetre.
std::string point_text(const Vec3& point);

double flight_apex(const Vec3& from, const Vec3& to);
/// Of the arc, up and down.
double flight_length(const Vec3& from, const Vec3& to);

/// Where a client shows the stand-in; none when there is none. `viewer` may be null for an onlooker.
std::optional<Vec3> position_at(const Message& message, double time, const Player* viewer);

} // namespace formats::arma
