#include "games/quake/trace/physics.hpp"

#include "base/text/numbers.hpp"
#include "games/quake/trace/collision.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace formats::quake {
namespace {

/// A surface whose normal points up more than this can be stood on.
constexpr double floor_slope = 0.7;
constexpr float least_rebound = 60;
constexpr int sweeps_per_slide = 4;
constexpr float player_friction = 4;
constexpr float player_stop_speed = 100;

Vector deflected(const Vector& velocity, const Vector& normal, float bounce) {
    Vector result = minus(velocity, scaled(normal, dot(velocity, normal) * bounce));
    for (float& component : result) {
        component = std::abs(component) < 0.1 ? 0 : component;
    }
    return result;
}

/// Along one of the surfaces without entering another, else along the crease of two, else nowhere.
Vector slide_along(const std::vector<Vector>& normals, const Vector& wanted, const Vector& current) {
    for (const Vector& normal : normals) {
        const Vector along = deflected(wanted, normal, 1);
        const auto is_entered = [&](const Vector& other) {
            return &other != &normal && dot(along, other) < 0;
        };
        if (std::ranges::none_of(normals, is_entered)) {
            return along;
        }
    }
    if (normals.size() != 2) {
        return {};
    }
    const Vector& a = normals[0];
    const Vector& b = normals[1];
    const Vector crease{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
    return scaled(crease, dot(crease, current));
}

bool passes_through_boxes(const Body& body) {
    return body.solid == solid_not || body.solid == solid_trigger;
}

class Frame {
public:
    Frame(Scene& scene, float frame_time, std::vector<Happening>& happenings)
        : scene_(scene), dt_(frame_time), happenings_(happenings) {}

    void run(Body& body) {
        const MoveType type = body.type();
        if (!is_allowed(type, body.is_player) || (type == MoveType::gib && !scene_.knows_gib)) {
            throw Fatal{body.id, std::string(bad_move_type_message(body.is_player)) + " " +
                                     format_number(body.movetype)};
        }
        if (type == MoveType::push) {
            run_pusher(body);
        } else if (type == MoveType::step) {
            fall(body);
            think_if_due(body);
        } else if (body.is_player) {
            limit_speed(body);
            think_if_due(body);
            move_player(body);
            touch_triggers(body);
        } else {
            think_if_due(body);
            move_freely(body);
        }
    }

private:
    void think(Body& body) {
        body.nextthink = 0;
        ++body.thinks;
        body.velocity = body.think_velocity.value_or(body.velocity);
        happenings_.push_back({&body, "think"});
    }

    void think_if_due(Body& body) {
        if (body.nextthink > 0 && body.nextthink <= scene_.time + dt_) {
            think(body);
        }
    }

    void limit_speed(Body& body) const {
        for (float& component : body.velocity) {
            component =
                std::isnan(component) ? 0 : std::clamp(component, -scene_.max_velocity, scene_.max_velocity);
        }
    }

    void add_gravity(Body& body) const {
        const float pull = (body.gravity == 0 ? 1 : body.gravity) * scene_.gravity;
        body.velocity[2] = static_cast<float>(body.velocity[2] - double{pull} * dt_);
    }

    void turn(Body& body) const {
        if (applies_avelocity(body.type(), body.is_player)) {
            body.angles = plus(body.angles, scaled(body.avelocity, dt_));
        }
    }

    void land(Body& body, const Body& ground) {
        body.flags |= flag_on_ground;
        body.ground = ground.slot;
        happenings_.push_back({&body, "land", &ground});
    }

    void collide(Body& body, Body& other) {
        body.touches += body.solid != solid_not ? 1 : 0;
        ++other.touches;
        happenings_.push_back({&body, body.solid != solid_not ? "touch" : "hit", &other});
        happenings_.push_back({&other, "touch", &body});
    }

    void touch_triggers(const Body& body) {
        for (Body& other : scene_.bodies) {
            if (body.solid != solid_not && other.solid == solid_trigger && &other != &body &&
                boxes_meet(reach_of(body), reach_of(other))) {
                ++other.touches;
                happenings_.push_back({&other, "touch", &body});
                happenings_.push_back({&body, "trigger", &other});
            }
        }
    }

    /// One sweep; what is left of the move after a hit is lost.
    Sweep shove(Body& body, const Vector& offset) {
        SweepKind kind = passes_through_boxes(body) ? SweepKind::brushes_only : SweepKind::normal;
        kind = body.type() == MoveType::flymissile ? SweepKind::missile : kind;
        const Sweep result = sweep(scene_, body, plus(body.origin, offset), kind);
        body.origin = result.end;
        touch_triggers(body);
        if (result.hit) {
            collide(body, scene_.bodies[*result.hit]);
        }
        return result;
    }

    void toss(Body& body) {
        const MoveType type = body.type();
        limit_speed(body);
        if (type != MoveType::fly && type != MoveType::flymissile) {
            add_gravity(body);
        }
        turn(body);
        const Sweep result = shove(body, scaled(body.velocity, dt_));
        if (result.fraction == 1 || !result.hit) {
            return;
        }
        body.velocity = deflected(body.velocity, result.normal, type == MoveType::bounce ? 1.5F : 1.0F);
        if (result.normal[2] > floor_slope &&
            (type != MoveType::bounce || body.velocity[2] < least_rebound)) {
            land(body, scene_.bodies[*result.hit]);
            body.velocity = {};
            body.avelocity = {};
        }
    }

    void move_freely(Body& body) {
        if (body.type() == MoveType::noclip) {
            turn(body);
            body.origin = plus(body.origin, scaled(body.velocity, dt_));
        } else if (body.type() != MoveType::none && !body.has(flag_on_ground)) {
            toss(body);
        }
    }

    void slide(Body& body) {
        const Vector initial = body.velocity;
        Vector wanted = initial;
        std::vector<Vector> normals;
        float time_left = dt_;
        for (int i = 0; i < sweeps_per_slide && body.velocity != Vector{}; ++i) {
            const Sweep result =
                sweep(scene_, body, plus(body.origin, scaled(body.velocity, time_left)), SweepKind::normal);
            if (result.is_all_solid) {
                body.velocity = {};
                return;
            }
            if (result.fraction > 0) {
                body.origin = result.end;
                wanted = body.velocity;
                normals.clear();
            }
            if (result.fraction == 1 || !result.hit) {
                return;
            }
            Body& other = scene_.bodies[*result.hit];
            collide(body, other);
            if (result.normal[2] > floor_slope && other.solid == solid_bsp) {
                land(body, other);
            }
            time_left -= time_left * result.fraction;
            normals.push_back(result.normal);
            const Vector along = slide_along(normals, wanted, body.velocity);
            body.velocity = dot(along, initial) > 0 ? along : Vector{};
        }
    }

    void fall(Body& body) {
        if (!body.has(flag_on_ground | flag_fly | flag_swim)) {
            add_gravity(body);
            limit_speed(body);
            slide(body);
            touch_triggers(body);
        }
    }

    void move_player(Body& body) {
        if (body.type() == MoveType::walk) {
            const float speed =
                std::sqrt(body.velocity[0] * body.velocity[0] + body.velocity[1] * body.velocity[1]);
            if (body.has(flag_on_ground) && speed > 0) {
                const float loss = dt_ * std::max(speed, player_stop_speed) * player_friction;
                body.velocity = scaled(body.velocity, std::max(speed - loss, 0.0F) / speed);
            }
            add_gravity(body);
            body.flags &= ~flag_on_ground;
            slide(body);
        } else if (body.type() == MoveType::fly) {
            slide(body);
        } else {
            move_freely(body);
        }
    }

    [[nodiscard]] bool is_stuck(const Body& body) const {
        return sweep(scene_, body, body.origin, SweepKind::normal).starts_solid;
    }

    [[nodiscard]] bool is_pushed(const Body& body, const Body& pusher) const {
        const MoveType type = body.type();
        if (type == MoveType::push || type == MoveType::none || type == MoveType::noclip) {
            return false;
        }
        const bool is_riding = body.has(flag_on_ground) && body.ground == pusher.slot;
        return is_riding || (boxes_meet(reach_of(body), reach_of(pusher)) && is_stuck(body));
    }

    /// False when the body has no room to go to.
    bool carry(Body& body, Body& pusher, const Vector& offset) {
        if (body.type() != MoveType::walk) {
            body.flags &= ~flag_on_ground;
        }
        const float solid = std::exchange(pusher.solid, solid_not);
        shove(body, offset);
        pusher.solid = solid;
        if (!is_stuck(body) || body.box.mins[0] == body.box.maxs[0]) {
            return true;
        }
        // Corpses and items are squashed to a point.
        if (passes_through_boxes(body)) {
            const Vector point{0, 0, body.box.mins[2]};
            body.box = {point, point};
        }
        return passes_through_boxes(body);
    }

    void push(Body& pusher, float move_time) {
        const Vector offset = scaled(pusher.velocity, move_time);
        std::vector<std::pair<Body*, Vector>> moved{{&pusher, pusher.origin}};
        pusher.origin = plus(pusher.origin, offset);
        pusher.ltime += move_time;
        for (Body& body : scene_.bodies) {
            if (pusher.velocity == Vector{} || !is_pushed(body, pusher)) {
                continue;
            }
            moved.emplace_back(&body, body.origin);
            if (!carry(body, pusher, offset)) {
                for (const auto& [each, origin] : moved) {
                    each->origin = origin;
                }
                pusher.ltime -= move_time;
                ++pusher.blocks;
                happenings_.push_back({&pusher, "blocked", &body});
                return;
            }
        }
    }

    /// A pusher moves only up to its next think, by its own clock.
    void run_pusher(Body& pusher) {
        const float start = pusher.ltime;
        const bool thinks_soon = pusher.nextthink < double{start} + dt_;
        const float move_time = thinks_soon ? std::max(pusher.nextthink - start, 0.0F) : dt_;
        if (move_time > 0) {
            push(pusher, move_time);
        }
        if (pusher.nextthink > start && pusher.nextthink <= pusher.ltime) {
            think(pusher);
        }
    }

    Scene& scene_;
    float dt_;
    std::vector<Happening>& happenings_;
};

} // namespace

void run_frame(Scene& scene, float frame_time, std::vector<Happening>& happenings) {
    Frame frame(scene, frame_time, happenings);
    for (Body& body : scene.bodies) {
        frame.run(body);
    }
    scene.time += frame_time;
}

} // namespace formats::quake
