#pragma once

#include "codecs/zengin/read/archive.hpp"
#include "games/gothic/trace/ticks.hpp"

#include <array>
#include <vector>

// Where a mover is at each moment of a run. All of it follows OpenGothic, not the original engine.
namespace formats::gothic::tracing {

/// x, y, z, w as a keyframe stores them: the conjugate of the usual quaternion.
using Quaternion = std::array<double, 4>;

struct Keyframe {
    Vec3 position{};
    Quaternion rotation{0, 0, 0, 1};
};

std::vector<Keyframe> read_keyframes(const zengin::Object& mover);

/// The angle of the shortest turn from one to the other, from 0 to 180.
double degrees_between(const Quaternion& from, const Quaternion& to);

enum class SpeedType : std::uint8_t {
    constant,
    slow_start_end,
    slow_start,
    slow_end,
    segment_slow_start_end,
    segment_slow_start,
    segment_slow_end,
};

struct Path {
    std::vector<Keyframe> keyframes;
    float speed = 0; ///< Centimetres a millisecond.
    SpeedType speed_type = SpeedType::constant;
    bool is_curve = false;
    bool auto_rotates = false;
};

Path read_path(const zengin::Object& mover);
/// Why the mover cannot follow the path; empty when it can.
std::string_view path_fault(const Path& path);

/// The way from one keyframe to another.
struct Segment {
    std::size_t from = 0;
    std::size_t to = 0;
    std::size_t before = 0; ///< With `after`, the keyframes that bend a curve.
    std::size_t after = 0;
    Ticks start = 0;
    Ticks duration = 0;
    bool eases_in = false;
    bool eases_out = false;
    bool only_rotates = false;
};

/// Never empty.
using Route = std::vector<Segment>;

inline Ticks duration_of(const Route& route) {
    return route.back().start + route.back().duration;
}

/// Through every keyframe between two different ones.
Route route_in_order(const Path& path, std::size_t from, std::size_t to);
Route route_direct(const Path& path, std::size_t from, std::size_t to);
/// Through all keyframes, and from the last back to the first.
Route route_round(const Path& path);

struct Pose {
    Keyframe frame;
    double keyframe = 0; ///< 1.5 is half the time from keyframe 1 to keyframe 2.
};

/// `heading` is 1 or -1 for the way along the route that the mover faces, and 0 before it has moved.
Pose pose_at(const Path& path, const Route& route, Ticks progress, int heading);

} // namespace formats::gothic::tracing
