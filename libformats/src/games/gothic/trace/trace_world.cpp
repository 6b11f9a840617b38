#include "games/gothic/trace/trace_world.hpp"

#include "base/text/near_names.hpp"
#include "games/gothic/links/link_graph.hpp"
#include "games/gothic/trace/relays.hpp"
#include "games/gothic/trace/samples.hpp"
#include "workspace/records.hpp"

#include <fmt/format.h>

#include <set>

namespace formats::gothic {
namespace {

using namespace tracing;

constexpr double default_step = 0.1;

/// A world, and its VOBs by id or key.
class Cast {
public:
    explicit Cast(std::unique_ptr<const World> world) : world_(std::move(world)) {
        for (std::uint32_t vob = 0; vob < world_->vobs().size(); ++vob) {
            records_.push_back({world_->vob_key(vob), world_->archive().decoded(world_->vobs()[vob].name)});
        }
    }

    [[nodiscard]] const World& world() const { return *world_; }
    [[nodiscard]] const std::string& path() const { return world_->archive().source().path; }

    /// A pattern that matches movers or triggers leaves out the scenery that it matches too.
    [[nodiscard]] std::vector<std::uint32_t> find(std::string_view pattern) const {
        std::vector<std::uint32_t> found;
        for (std::uint32_t vob = 0; vob < records_.size(); ++vob) {
            if (!world_->vobs()[vob].is_reference && matches_id(records_[vob], pattern)) {
                found.push_back(vob);
            }
        }
        const auto acts = [&](std::uint32_t vob) { return can_act(world_->vobs()[vob].object); };
        if (std::ranges::any_of(found, acts)) {
            std::erase_if(found, std::not_fn(acts));
        }
        return found;
    }

    [[nodiscard]] std::vector<std::uint32_t> require(std::string_view pattern, const Place& place) const {
        std::vector<std::uint32_t> found = find(pattern);
        if (found.empty()) {
            const std::vector<std::string> ids = acting_ids();
            throw Error(place.file.empty() ? Place{.file = path()} : place,
                        ids.empty() ? "expected a mover, trigger or switch, found none"
                                    : unknown_name("id", pattern, ids));
        }
        return found;
    }

    [[nodiscard]] std::vector<std::string> acting_ids() const {
        std::set<std::string> ids;
        for (std::uint32_t vob = 0; vob < records_.size(); ++vob) {
            if (can_act(world_->vobs()[vob].object) && !records_[vob].id.empty()) {
                ids.insert(records_[vob].id);
            }
        }
        return {ids.begin(), ids.end()};
    }

private:
    std::unique_ptr<const World> world_;
    std::vector<Record> records_;
};

Cast choose_world(const Job& job, std::span<const Input> inputs, const Scenario& scenario) {
    std::string wanted = scenario.events.empty() ? "" : scenario.events.front().target;
    wanted = scenario.ids.empty() ? wanted : scenario.ids.front();
    if (inputs.size() == 1 || wanted.empty()) {
        return Cast(read_world(job, inputs.front().path));
    }
    std::optional<Cast> chosen;
    std::vector<std::string> known;
    for (const Input& input : inputs) {
        Cast cast(read_world(job, input.path));
        if (cast.find(wanted).empty()) {
            std::ranges::move(cast.acting_ids(), std::back_inserter(known));
        } else if (chosen) {
            throw Error(fmt::format("expected one world with {}, found {} and {}; name the one to trace",
                                    in_quotes(wanted), chosen->path(), input.path));
        } else {
            chosen = std::move(cast);
        }
    }
    if (!chosen) {
        throw Error(unknown_name("id", wanted, known));
    }
    return std::move(*chosen);
}

Options options_of(const Scenario& scenario) {
    Options options{.is_documented = scenario.options.model == TraceOptions::MoverModel::documented};
    if (scenario.setup) {
        scenario.setup->allow_only({"animation_seconds", "seed"});
        if (const auto seconds = scenario.setup->find("animation_seconds")) {
            if (seconds->number() < 0.001) {
                seconds->expected("at least 0.001 seconds");
            }
            options.animation_length = to_ticks(seconds->number());
        }
        if (const auto seed = scenario.setup->find("seed")) {
            options.seed = seed->integer<std::uint32_t>();
        }
    }
    options.seed = scenario.options.seed.value_or(options.seed);
    return options;
}

/// The engine's own names, such as OnTrigger and OnToggleEnabled, are taken too.
Message::Kind kind_of_event(ScenarioEvent event) {
    if (has_word("OnToggleEnabled OnToggleDisabled", event.name)) {
        return Message::Kind::toggle;
    }
    if (has_word("OnTrigger OnUntrigger OnEnable OnDisable OnTouch OnUntouch OnDamage", event.name)) {
        event.name.erase(0, 2);
    }
    return static_cast<Message::Kind>(find_event_name(event, {message_names.begin(), message_names.end()}));
}

Sender sender_named(const Cast& cast, const ScenarioEvent& event, const std::string& name) {
    for (std::size_t index = 0; index < sender_names.size(); ++index) {
        if (equal_any_case(sender_names[index], name)) {
            return {static_cast<Sender::Kind>(index)};
        }
    }
    const std::vector<std::uint32_t> vobs = cast.find(name);
    if (vobs.empty()) {
        fail_event(event,
                   "expected player, npc, object, script or a VOB as the sender, found " + in_quotes(name));
    }
    const bool is_npc = cast.world().vobs()[vobs.front()].object.is_a("oCNpc");
    return {is_npc ? Sender::Kind::npc : Sender::Kind::object, vobs.front()};
}

/// The value of an event that takes no number is its sender.
Message message_of(const Cast& cast, const ScenarioEvent& event) {
    Message message{kind_of_event(event)};
    allow_event_values(event, {"value", "by"});
    std::optional<std::string> sender = event.value("by");
    if (has_value(message.kind)) {
        const std::optional<double> number = event_number(event, 0, 1e9);
        if (!number) {
            fail_event(event, fmt::format("expected a value, as in {}=1, found none", event.name));
        }
        if (message.kind != Message::Kind::damage && *number != std::floor(*number)) {
            fail_event(event, "expected the number of a keyframe, found " + format_number(*number));
        }
        message.value = *number;
    } else if (!sender) {
        sender = event.value();
    }
    message.sender = sender_named(cast, event, sender.value_or("player"));
    return message;
}

void add_subjects(std::vector<std::uint32_t>& subjects, const std::vector<std::uint32_t>& more) {
    std::ranges::copy_if(more, std::back_inserter(subjects),
                         [&](std::uint32_t vob) { return std::ranges::count(subjects, vob) == 0; });
}

void post(Stage& stage, double seconds, std::uint32_t vob, const Message& message) {
    stage.after(to_ticks(seconds), [&stage, vob, message] { stage.deliver(vob, message); });
}

/// From a script if need be, so that a mover which the player may not set off can still be tried.
void post_default_event(Stage& stage, std::uint32_t vob) {
    const zengin::Object& object = stage.world().vobs()[vob].object;
    if (object.is_a("oCMobInter")) {
        stage.trace().assume("No events were given, so the player uses the switch at time 0.");
        post(stage, 0, vob, {Message::Kind::use});
        return;
    }
    stage.trace().assume("No events were given, so there is one trigger at time 0.");
    const bool shuns_player = object.is_a("zCTrigger") && !object.flag("filterFlags", "respondToPC");
    post(stage, 0, vob,
         {Message::Kind::trigger, {shuns_player ? Sender::Kind::script : Sender::Kind::player}});
}

[[noreturn]] void fail_no_subject(const Cast& cast) {
    constexpr std::size_t most_shown = 10;
    std::vector<std::string> ids = cast.acting_ids();
    ids.resize(std::min(ids.size(), most_shown));
    throw Error({.file = cast.path()}, fmt::format("expected --id with the VOB to trace{}{}",
                                                   ids.empty() ? "" : ", such as ", listed(ids)));
}

/// Returns the VOBs that the scenario names.
std::vector<std::uint32_t> post_events(Stage& stage, const Cast& cast, const Scenario& scenario) {
    std::vector<std::uint32_t> selected;
    for (const std::string& id : scenario.ids) {
        add_subjects(selected, cast.require(id, {}));
    }
    std::vector<std::uint32_t> subjects = selected;
    for (const ScenarioEvent& event : scenario.events) {
        const Message message = message_of(cast, event);
        const auto receivers = event.target.empty() ? selected : cast.require(event.target, event.place);
        if (receivers.empty()) {
            fail_no_subject(cast);
        }
        std::ranges::for_each(receivers, [&](std::uint32_t vob) { post(stage, event.time, vob, message); });
        add_subjects(subjects, receivers);
    }
    if (subjects.empty()) {
        fail_no_subject(cast);
    }
    if (scenario.events.empty()) {
        std::ranges::for_each(subjects, [&](std::uint32_t vob) { post_default_event(stage, vob); });
    }
    return subjects;
}

/// In a saved game, movers that the chain may reach later are under way from the start.
void resume_movers(Stage& stage, std::vector<std::uint32_t> reached) {
    const World& world = stage.world();
    const std::vector<Link> links = links_of(world);
    std::set<std::uint32_t> seen(reached.begin(), reached.end());
    for (std::size_t index = 0; index < reached.size(); ++index) {
        const std::uint32_t vob = reached[index];
        if (const std::string_view state = world.vobs()[vob].object.choice("moverState");
            !state.empty() && state != "CLOSED") {
            stage.actor(vob).resume();
        }
        for (const Link& link : std::ranges::equal_range(links, vob, {}, &Link::vob)) {
            if (link.kind == Link::Kind::sends) {
                std::ranges::copy_if(world.named(link.name()), std::back_inserter(reached),
                                     [&](std::uint32_t target) { return seen.insert(target).second; });
            }
        }
    }
}

} // namespace

void trace_world(const Job& job, std::span<const Input> inputs, const Scenario& scenario, Trace& trace) {
    const Cast cast = choose_world(job, inputs, scenario);
    trace.unit = "cm";
    trace.up_axis = 1;
    Stage stage(cast.world(), options_of(scenario), trace, make_actor);
    const std::vector<std::uint32_t> subjects = post_events(stage, cast, scenario);
    for (const std::uint32_t vob : subjects) {
        stage.actor(vob);
    }
    resume_movers(stage, subjects);

    const double step = scenario.step.value_or(default_step);
    if (scenario.duration) {
        count_steps(*scenario.duration, step, subjects.size());
    }
    const double end =
        to_seconds(stage.run(scenario.duration ? std::optional(to_ticks(*scenario.duration)) : std::nullopt));
    // With no duration, the last sample shows everything at rest.
    const double last_step = std::max(1.0, std::ceil(end / step - 1e-9)) * step;
    write_samples(stage, subjects, scenario.duration || !stage.is_at_rest() ? end : last_step, step);
}

} // namespace formats::gothic
