#include "base/io/paths.hpp"
#include "base/text/text.hpp"
#include "commands/command.hpp"
#include "output/trace/writers.hpp"
#include "verbs/handle.hpp"
#include "verbs/trace/scenario.hpp"
#include "verbs/trace/trace.hpp"
#include "workspace/transaction.hpp"
#include <algorithm>

namespace modfile {
namespace {

using namespace formats;

double parse_seconds(std::string_view option, std::string_view text, const TimeRange& range) {
    const auto seconds = parse_real(trim(text));
    if (!seconds || !range.holds(*seconds)) {
        throw Error(fmt::format("--{}: expected {}, found {}", option, range.wording, in_quotes(text)));
    }
    return *seconds;
}

/// The target is all that follows the second colon, since a record's key may have colons in it.
ScenarioEvent parse_event(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ':');
    if (parts.size() < 2 || trim(parts[1]).empty()) {
        throw Error("--event: expected TIME:NAME[=VALUE][:TARGET], found " + in_quotes(text));
    }
    const std::size_t equals = parts[1].find('=');
    ScenarioEvent event{.time = parse_seconds("event", parts[0], any_time),
                        .name = std::string(trim(parts[1].substr(0, equals)))};
    if (equals != std::string_view::npos) {
        event.values.push_back({"value", std::string(trim(parts[1].substr(equals + 1)))});
    }
    if (parts.size() > 2) {
        event.target = trim(text.substr(parts[0].size() + parts[1].size() + 2));
    }
    return event;
}

Scenario stated_scenario(const Arguments& arguments) {
    Scenario scenario{.ids = arguments.all("id"),
                      .options = {.model = arguments.choice<TraceOptions::MoverModel>("model"),
                                  .seed = arguments.integer<std::uint32_t>("seed", 0, 0xffffffff),
                                  .starting_values = arguments.all("set"),
                                  .viewer = arguments.text("view")}};
    if (const auto duration = arguments.text("duration")) {
        scenario.duration = parse_seconds("duration", *duration, any_time);
    }
    if (const auto step = arguments.text("step")) {
        scenario.step = parse_seconds("step", *step, any_step);
    }
    std::ranges::transform(arguments.all("event"), std::back_inserter(scenario.events), parse_event);
    return scenario;
}

std::string output_format(const Invocation& call, const std::string& output) {
    const std::string format = call.arguments.text("format").value_or(extension_of(output));
    if (has_word("png jpg jpeg gif bmp pdf xlsx", format)) {
        throw Error({.file = output},
                    fmt::format("expected .svg for a plot, or .json, .csv or .txt, found .{}", format));
    }
    return format;
}

void write_trace(const Trace& trace, std::string_view format, std::string_view title, Sink& out) {
    if (format == "json") {
        write_trace_json(trace, out);
    } else if (format == "csv") {
        write_trace_csv(trace, out);
    } else if (format == "svg") {
        write_trace_svg(trace, title, out);
    } else {
        write_trace_text(trace, out);
    }
}

Status run_trace(Invocation& call) {
    const std::string output = call.arguments.text("output").value_or("-");
    const std::string format = output_format(call, output);
    const TraceResult result =
        trace(*workspace_of(call.project),
              {call.operands, call.arguments.text("scenario"), stated_scenario(call.arguments)});
    const auto write = [&](Sink& out) { write_trace(result.trace, format, result.title, out); };
    if (output == "-") {
        write(call.out);
        return Status::fine;
    }
    Transaction files(*workspace_of(call.project), WriteAs::report, call.arguments.has("force"));
    files.write(output, write);
    files.commit();
    call.summary = fmt::format("wrote {}", output);
    return Status::fine;
}

} // namespace

Command trace_command() {
    std::vector<Parameter> parameters{
        {.name = "id", .value_name = "GLOB", .help = "What to trace, by name or key", .repeats = true},
        {.name = "event",
         .value_name = "EVENT",
         .help = "What happens, as TIME:NAME[=VALUE][:TARGET] with the time in seconds",
         .repeats = true},
        {"scenario", "FILE", "A JSON file of events and settings"},
        {"duration", "SECONDS", "How long to run; without it, until all is at rest"},
        {"step", "SECONDS", "The time from one sample to the next"},
        format_parameter({"text", "json", "csv", "svg"}),
        {.name = "output",
         .value_name = "FILE",
         .help = "Write the trace here; without --format, the extension chooses it",
         .letter = 'o'},
        force_parameter(),
        {"model",
         "NAME",
         "How movers behave: as saved games show, or as the zCMover page says",
         {"observed", "documented"}},
        {"seed", "N", "Seed the random choices"},
        {.name = "set",
         .value_name = "KEY=VALUE",
         .help = "Quake: a starting value, such as movetype=bounce or velocity=300,0,200",
         .repeats = true},
        {"view", "PLAYER", "Haunt: show what this player's client shows, from when it joins"},
    };
    return {
        .name = "trace",
        .summary = "Show what the engine does over time, without starting the game",
        .operands = {"PATH..."},
        .parameters = with_settings(std::move(parameters)),
        .example = "modfile trace world.zen --id GATE --event 0:trigger -o gate.svg",
        .run = run_trace,
    };
}

} // namespace modfile
