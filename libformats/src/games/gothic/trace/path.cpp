#include "games/gothic/trace/path.hpp"

#include "base/geometry.hpp"
#include "games/gothic/records/fields.hpp"

#include <glm/gtc/quaternion.hpp>

namespace formats::gothic::tracing {
namespace {

/// Keyframes no farther apart than this, in centimetres, only turn the mover.
constexpr double rotation_only_distance = 0.01;

glm::dvec3 to_glm(const Vec3& vector) {
    return {vector[0], vector[1], vector[2]};
}

/// Gives the identity for a quaternion of length 0.
glm::dquat to_glm(const Quaternion& rotation) {
    return glm::normalize(glm::dquat(rotation[3], rotation[0], rotation[1], rotation[2]));
}

Quaternion from_glm(const glm::dquat& rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

/// A guess, fitted to two wheels that turn equally fast in the game at speeds 0.00068 and 0.2.
double rotation_milliseconds(double degrees, float speed) {
    constexpr float slow_speed = 0.006F;
    constexpr float slow_factor = 300;
    const float turns_per_second = speed < slow_speed ? speed * slow_factor : speed;
    return static_cast<float>(degrees / 360 * 1000) / turns_per_second;
}

void add_segment(Route& route, const Path& path, Segment segment) {
    const Keyframe& from = path.keyframes[segment.from];
    const Keyframe& to = path.keyframes[segment.to];
    const double distance = distance_between(from.position, to.position);
    segment.only_rotates = distance <= rotation_only_distance;
    // The division is in 32 bits, where 217 cm at a speed of 0.1 takes 2,170 ms and not 2,169.
    const double milliseconds =
        segment.only_rotates ? rotation_milliseconds(degrees_between(from.rotation, to.rotation), path.speed)
                             : static_cast<float>(std::min(distance, 1e30)) / path.speed;
    segment.duration = to_ticks(std::max(1.0, std::floor(milliseconds)) / 1000);
    segment.start = route.empty() ? 0 : duration_of(route);

    using enum SpeedType;
    segment.eases_in = path.speed_type == segment_slow_start_end || path.speed_type == segment_slow_start;
    segment.eases_out = path.speed_type == segment_slow_start_end || path.speed_type == segment_slow_end;
    route.push_back(segment);
}

void ease_ends(Route& route, SpeedType type) {
    using enum SpeedType;
    route.front().eases_in |= type == slow_start_end || type == slow_start;
    route.back().eases_out |= type == slow_start_end || type == slow_end;
}

double eased(const Segment& segment, double a) {
    if (segment.eases_in) {
        return segment.eases_out ? 3 * a * a - 2 * a * a * a : 2 * a * a - a * a * a;
    }
    return segment.eases_out ? a + a * a - a * a * a : a;
}

/// start + a * (linear + a * (square + a * cube))
struct Cubic {
    glm::dvec3 start;
    glm::dvec3 linear;
    glm::dvec3 square{0};
    glm::dvec3 cube{0};

    [[nodiscard]] glm::dvec3 point(double a) const { return start + a * (linear + a * (square + a * cube)); }
    [[nodiscard]] glm::dvec3 tangent(double a) const { return linear + a * (2.0 * square + 3 * a * cube); }
};

/// A curve is a cubic Hermite whose tangents are twice those of Catmull-Rom.
Cubic cubic_of(const Path& path, const Segment& segment) {
    const auto position = [&](std::size_t key) { return to_glm(path.keyframes[key].position); };
    const glm::dvec3 chord = position(segment.to) - position(segment.from);
    if (!path.is_curve) {
        return {position(segment.from), chord};
    }
    const glm::dvec3 leaving = position(segment.to) - position(segment.before);
    const glm::dvec3 arriving = position(segment.after) - position(segment.from);
    return {position(segment.from), leaving, 3.0 * chord - 2.0 * leaving - arriving,
            leaving + arriving - 2.0 * chord};
}

/// Points local Z along the direction, and keeps local X level.
Quaternion facing_along(const glm::dvec3& direction) {
    const glm::dvec3 ahead = glm::normalize(direction);
    const glm::dvec3 level = glm::cross(glm::dvec3(0, 1, 0), ahead);
    const glm::dvec3 right = glm::length(level) > 1e-9 ? glm::normalize(level) : glm::dvec3(1, 0, 0);
    return from_glm(glm::conjugate(glm::quat_cast(glm::dmat3(right, glm::cross(ahead, right), ahead))));
}

} // namespace

std::vector<Keyframe> read_keyframes(const zengin::Object& mover) {
    const std::vector<float> numbers = mover.field("keyframes").value.floats();
    std::vector<Keyframe> keyframes;
    for (std::size_t start = 0; start + keyframe_floats <= numbers.size(); start += keyframe_floats) {
        const float* row = &numbers[start];
        keyframes.push_back({{row[0], row[1], row[2]}, {row[3], row[4], row[5], row[6]}});
    }
    return keyframes;
}

double degrees_between(const Quaternion& from, const Quaternion& to) {
    const glm::dquat turn = glm::conjugate(to_glm(from)) * to_glm(to);
    return glm::degrees(2 * std::atan2(glm::length(glm::dvec3(turn.x, turn.y, turn.z)), std::abs(turn.w)));
}

Path read_path(const zengin::Object& mover) {
    const std::int32_t speed_type = mover.integer("speedType");
    return {
        .keyframes = read_keyframes(mover),
        .speed = mover.real("moveSpeed"),
        .speed_type =
            mover.choice("speedType").empty() ? SpeedType::constant : static_cast<SpeedType>(speed_type),
        .is_curve = mover.integer("posLerpType") != 0,
        .auto_rotates = mover.integer("autoRotate") != 0,
    };
}

std::string_view path_fault(const Path& path) {
    if (path.keyframes.size() < 2) {
        return "it has fewer than two keyframes";
    }
    const auto is_finite = [](double number) { return std::isfinite(number); };
    for (const Keyframe& keyframe : path.keyframes) {
        if (!std::ranges::all_of(keyframe.position, is_finite) ||
            !std::ranges::all_of(keyframe.rotation, is_finite)) {
            return "one of its keyframes is not a finite number";
        }
    }
    return path.speed > 0 ? "" : "its moveSpeed is not above 0";
}

Route route_in_order(const Path& path, std::size_t from, std::size_t to) {
    const auto beside = [&](std::size_t key, bool is_next) {
        return is_next ? std::min(key + 1, path.keyframes.size() - 1) : std::max<std::size_t>(key, 1) - 1;
    };
    const bool is_forward = to > from;
    Route route;
    for (std::size_t key = from; key != to; key = beside(key, is_forward)) {
        const std::size_t next = beside(key, is_forward);
        add_segment(route, path, {key, next, beside(key, !is_forward), beside(next, is_forward)});
    }
    ease_ends(route, path.speed_type);
    return route;
}

Route route_direct(const Path& path, std::size_t from, std::size_t to) {
    if (from + 1 == to || to + 1 == from) {
        return route_in_order(path, from, to);
    }
    Route route;
    add_segment(route, path, {from, to, from, to});
    ease_ends(route, path.speed_type);
    return route;
}

Route route_round(const Path& path) {
    const std::size_t count = path.keyframes.size();
    Route route;
    for (std::size_t key = 0; key < count; ++key) {
        add_segment(route, path, {key, (key + 1) % count, (key + count - 1) % count, (key + 2) % count});
    }
    return route;
}

Pose pose_at(const Path& path, const Route& route, Ticks progress, int heading) {
    const Segment& segment = *std::prev(std::ranges::upper_bound(route, progress, {}, &Segment::start));
    const Keyframe& from = path.keyframes[segment.from];
    const Keyframe& to = path.keyframes[segment.to];
    const double fraction =
        static_cast<double>(progress - segment.start) / static_cast<double>(segment.duration);
    const double along = eased(segment, fraction);
    const Cubic cubic = cubic_of(path, segment);
    const glm::dvec3 point = cubic.point(along);

    Pose pose{{{point.x, point.y, point.z},
               from_glm(glm::slerp(to_glm(from.rotation), to_glm(to.rotation), along))},
              std::lerp(static_cast<double>(segment.from), static_cast<double>(segment.to), fraction)};
    const glm::dvec3 direction = cubic.tangent(along) * static_cast<double>(heading);
    if (path.auto_rotates && glm::length(direction) > rotation_only_distance) {
        pose.frame.rotation = facing_along(direction);
    }
    return pose;
}

} // namespace formats::gothic::tracing
