#include "games/arma/motion.hpp"

#include <algorithm>

namespace formats::arma {
namespace {

/// A parabola over a straight ground track. With `u` from 0 to 1, its height is
/// `apex - (rise - (rise + fall) u)^2`, where rise and fall are the roots of the ends' depths.
struct Arc {
    Vec3 from;
    Vec3 to;
    double apex = flight_apex(from, to);
    double rise = std::sqrt(apex - from[2]);
    double span = rise + std::sqrt(apex - to[2]);
    double ground = std::hypot(to[0] - from[0], to[1] - from[1]);

    [[nodiscard]] Vec3 at(double u) const {
        Vec3 point = point_between(from, to, u);
        point[2] = apex - (rise - span * u) * (rise - span * u);
        return point;
    }

    [[nodiscard]] double length_to(double u) const {
        // Twice the integral of hypot(ground, climb) over the rate of climb.
        const auto integral = [&](double climb) {
            const double sideways = ground < 1e-9 ? 0 : ground * ground * std::asinh(climb / ground);
            return climb * std::hypot(ground, climb) + sideways;
        };
        return (integral(2 * span * rise) - integral(2 * span * (rise - span * u))) / (4 * span * span);
    }

    [[nodiscard]] Vec3 after(double part_of_length) const {
        constexpr int halvings = 44;
        const double wanted = part_of_length * length_to(1);
        double low = 0;
        double high = 1;
        for (int i = 0; i < halvings; ++i) {
            const double middle = (low + high) / 2;
            (length_to(middle) < wanted ? low : high) = middle;
        }
        return at(low);
    }
};

} // namespace

std::string_view phase_name(Phase phase) {
    constexpr std::array<std::string_view, 8> names{"inert", "patrol", "traversal", "fly",
                                                    "hunt",  "scare",  "disabled",  "unregistered"};
    return names.at(static_cast<std::size_t>(phase));
}

bool is_active(Phase phase) {
    return phase != Phase::inert && phase != Phase::disabled && phase != Phase::unregistered;
}

Vec3 point_between(const Vec3& from, const Vec3& to, double part) {
    return {std::lerp(from[0], to[0], part), std::lerp(from[1], to[1], part),
            std::lerp(from[2], to[2], part)};
}

std::string point_text(const Vec3& point) {
    Vec3 rounded = point;
    for (double& coordinate : rounded) {
        coordinate = std::round(coordinate * 1000) / 1000 + 0.0;
    }
    return to_string(number_list(rounded));
}

double flight_apex(const Vec3& from, const Vec3& to) {
    return std::max(from[2], to[2]) + flight_clearance;
}

double flight_length(const Vec3& from, const Vec3& to) {
    return Arc{from, to}.length_to(1);
}

std::optional<Vec3> position_at(const Message& message, double time, const Player* viewer) {
    if (message.phase == Phase::inert || message.phase == Phase::unregistered) {
        return std::nullopt;
    }
    if (message.phase == Phase::scare && viewer == message.victim) {
        const Vec3& camera = message.victim_pose.camera_offset;
        return Vec3{message.to[0] + camera[0], message.to[1] + camera[1], message.to[2] + camera[2]};
    }
    const double elapsed = std::max(message.elapsed_at(time), 0.0);
    if (message.phase == Phase::scare || elapsed >= message.duration) {
        return message.to;
    }
    const double part = elapsed / message.duration;
    return message.phase == Phase::fly ? Arc{message.from, message.to}.after(part)
                                       : point_between(message.from, message.to, part);
}

} // namespace formats::arma
