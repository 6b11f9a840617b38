#include "command.hpp"
#include "verbs/registry.hpp"
#include "verbs/trace/trace.hpp"

namespace modfile {

Command trace_command() {
    std::vector<formats::Parameter> parameters{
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
    };
    formats::add_parameters(parameters, formats::parameters_of(&formats::Format::trace_parameters));
    return {
        .name = "trace",
        .summary = "Show what the engine does over time, without starting the game",
        .operands = {"PATH..."},
        .parameters = with_settings(std::move(parameters)),
        .example = "modfile trace world.zen --id GATE --event 0:trigger -o gate.svg",
        .run = formats::run_trace,
    };
}

} // namespace modfile
