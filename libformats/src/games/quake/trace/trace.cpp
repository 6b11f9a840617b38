#include "games/quake/trace/trace.hpp"

#include "base/text/near_names.hpp"
#include "base/text/text.hpp"
#include "games/quake/keys.hpp"
#include "games/quake/trace/body_keys.hpp"
#include "games/quake/trace/collision.hpp"
#include "games/quake/trace/physics.hpp"
#include "games/quake/trace/setup.hpp"
#include "workspace/trace.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace formats::quake {
namespace {

/// QuakeSpasm's usual frame.
constexpr double default_step = 1.0 / 72;
/// For a run without a duration, in which something never comes to rest.
constexpr double longest_run = 30;

/// `movetype=toss` on the command line, or `set` with any keys in a scenario file.
std::vector<EventValue> settings_in(const ScenarioEvent& event) {
    std::vector<std::string> names = body_key_names();
    names.emplace_back("set");
    const std::string& name = names[find_event_name(event, names)];
    if (name != "set") {
        allow_event_values(event, {"value"});
    }
    if (event.values.empty()) {
        fail_event(event, "expected a value, as in movetype=toss, found none");
    }
    return name == "set" ? event.values : std::vector<EventValue>{{name, event.values.front().text}};
}

/// Returns the settings in words.
std::string apply_event(const ScenarioEvent& event, Body& body) {
    std::vector<std::string> words;
    for (const EventValue& setting : settings_in(event)) {
        try {
            set_key(body, setting.key, setting.text);
        } catch (const Error& error) {
            fail_event(event, error.message());
        }
        words.push_back(setting.key + "=" + setting.text);
    }
    shape_as_brush(body);
    return join(words, " ");
}

/// A slot's number alone says little.
std::string name_with_class(const Body& body) {
    const bool says_class = body.classname.empty() || body.id.starts_with(body.classname);
    return says_class ? body.id : fmt::format("{} ({})", body.id, body.classname);
}

bool is_aimed_at(const ScenarioEvent& event, const Body& body) {
    return event.target.empty() ? body.is_traced : is_called(body, event.target);
}

/// Before the run, so that a slip in a late event is not passed over.
void check_event(const ScenarioEvent& event, const Scene& scene) {
    if (std::ranges::none_of(scene.bodies, [&](const Body& body) { return is_aimed_at(event, body); })) {
        std::vector<std::string> ids;
        std::ranges::transform(scene.bodies.begin() + 1, scene.bodies.end(), std::back_inserter(ids),
                               &Body::id);
        fail_event(event, unknown_name("id", event.target, ids));
    }
    Body trial;
    apply_event(event, trial);
}

void state_assumptions(const Scene& scene, double step, Trace& trace) {
    trace.assume("Game code is not run: think, touch and blocked are counted and change nothing.");
    trace.assume(fmt::format("A frame takes {:.6g} s, sv_gravity is {} and sv_maxvelocity is {}.", step,
                             scene.gravity, scene.max_velocity));
    for (const Body& body : scene.bodies) {
        if (body.is_player && body.is_traced) {
            trace.assume(
                "The player holds no input; player movement is simplified (no stairs, ledges or water) "
                "and was not compared with the engine.");
        }
        if (body.solid == solid_bsp && is_brush_model(body.model) &&
            find_model(scene.hulls, body.model) == nullptr) {
            trace.assume("A brush model that is not in the BSP is taken to fill its box.");
        }
    }
}

class Run {
public:
    Run(Scene scene, const Scenario& scenario, Trace& trace)
        : scene_(std::move(scene)), scenario_(scenario), step_(scenario.step.value_or(default_step)),
          trace_(trace) {
        for (const Body& body : scene_.bodies) {
            if (body.is_traced) {
                traced_.push_back(&body);
                trace.add_track(body.id, {"velocity", "angles", "onground", "movetype", "solid", "ltime",
                                          "thinks", "touches", "blocks", "classname"});
            }
        }
    }

    void run() {
        const std::size_t frames =
            count_steps(scenario_.duration.value_or(longest_run + last_event()), step_, traced_.size());
        sample(0);
        for (std::size_t frame = 1; frame <= frames; ++frame) {
            apply_due_events(static_cast<double>(frame - 1) * step_);
            const std::vector<Vector> before = motion();
            if (!advance(static_cast<double>(frame) * step_)) {
                return;
            }
            if (!scenario_.duration && next_event_ == scenario_.events.size() && motion() == before &&
                !awaits_think()) {
                return;
            }
        }
        if (!scenario_.duration) {
            trace_.assume("Not all is at rest when the trace stops; --duration shows more.");
        }
    }

private:
    [[nodiscard]] double last_event() const {
        return scenario_.events.empty() ? 0 : scenario_.events.back().time;
    }

    [[nodiscard]] std::vector<Vector> motion() const {
        std::vector<Vector> state;
        for (const Body* body : traced_) {
            state.insert(state.end(), {body->origin, body->velocity, body->angles});
        }
        return state;
    }

    [[nodiscard]] bool awaits_think() const {
        return std::ranges::any_of(traced_, [](const Body* body) {
            return body->nextthink > (body->type() == MoveType::push ? body->ltime : 0);
        });
    }

    /// An event takes effect in the first frame that starts at its time or later.
    void apply_due_events(double time) {
        const std::vector<ScenarioEvent>& events = scenario_.events;
        for (; next_event_ < events.size() && events[next_event_].time <= time + step_ / 1000;
             ++next_event_) {
            const ScenarioEvent& event = events[next_event_];
            for (Body& body : scene_.bodies) {
                if (is_aimed_at(event, body)) {
                    trace_.event({time, body.id, "set", apply_event(event, body)});
                    trace_.assume("An entity that an event changes is linked anew, as setorigin does.");
                }
            }
        }
    }

    /// False when the engine stops.
    bool advance(double time) {
        std::vector<Happening> happenings;
        try {
            run_frame(scene_, static_cast<float>(step_), happenings);
        } catch (const Fatal& fatal) {
            trace_.event({time, fatal.id, "fatal", fatal.message});
            return false;
        }
        // A contact that lasts is told once. The counts in the samples have every call.
        for (const Happening& now : happenings) {
            const auto is_same = [&](const Happening& other) {
                return other.body == now.body && other.what == now.what && other.other == now.other;
            };
            if (now.body->is_traced && (now.other == nullptr || std::ranges::none_of(told_, is_same))) {
                trace_.event({time, now.body->id, std::string(now.what),
                              now.other != nullptr ? name_with_class(*now.other) : ""});
                told_.push_back(now);
            }
        }
        told_ = std::move(happenings);
        sample(time);
        return true;
    }

    void sample(double time) {
        for (std::size_t track = 0; track < traced_.size(); ++track) {
            const Body& body = *traced_[track];
            trace_.sample(track, time, Vec3{body.origin[0], body.origin[1], body.origin[2]},
                          {number_list(body.velocity), number_list(body.angles),
                           Value{body.has(flag_on_ground)}, Value{constant_name("movetype", body.movetype)},
                           Value{constant_name("solid", body.solid)}, Value{double{body.ltime}},
                           Value{body.thinks}, Value{body.touches}, Value{body.blocks},
                           body.classname.empty() ? Value{} : Value{body.classname}});
        }
    }

    Scene scene_;
    const Scenario& scenario_;
    double step_;
    Trace& trace_;
    std::vector<const Body*> traced_;
    std::size_t next_event_ = 0;
    std::vector<Happening> told_;
};

/// The starts that look like a fault of the trace, and are what the engine does.
void explain_odd_starts(const Scene& scene, const Scenario& scenario, Trace& trace) {
    const Scene world{.hulls = scene.hulls, .bodies = {scene.bodies.front()}};
    for (const Body& body : scene.bodies) {
        const MoveType type = body.type();
        if (!body.is_traced || type == MoveType::noclip) {
            continue;
        }
        if (type == MoveType::none) {
            if (scenario.events.empty() && !scenario.setup) {
                trace.event(
                    {0, body.id, "idle", "MOVETYPE_NONE never moves; --set movetype=NAME gives another"});
            }
        } else if (type == MoveType::push && body.velocity != Vector{} && body.nextthink <= body.ltime) {
            trace.event({0, body.id, "idle", "a pusher moves only until its nextthink, and has none ahead"});
        } else if (type != MoveType::push &&
                   sweep(world, body, body.origin, SweepKind::normal).starts_solid) {
            trace.event({0, body.id, "in-solid", "it starts inside a wall or outside the level"});
        }
    }
}

} // namespace

void trace_entities(const Job& job, std::span<const Input> inputs, const Scenario& scenario, Trace& trace) {
    trace.unit = "units";
    Scene scene = set_up_scene(job, inputs, scenario, trace);
    for (const ScenarioEvent& event : scenario.events) {
        check_event(event, scene);
    }
    state_assumptions(scene, scenario.step.value_or(default_step), trace);
    explain_odd_starts(scene, scenario, trace);
    Run(std::move(scene), scenario, trace).run();
}

} // namespace formats::quake
