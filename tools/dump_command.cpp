#include "command.hpp"
#include "verbs/dump.hpp"
#include "verbs/registry.hpp"

namespace modfile {

Command dump_command() {
    std::vector<formats::Parameter> parameters{
        format_parameter({"text", "json", "dot"}),
        {"id", "GLOB", "Show the records of this name or key in full"},
    };
    formats::add_parameters(parameters, formats::parameters_of(&formats::Format::dump_parameters));
    return {
        .name = "dump",
        .summary = "Summarise a file",
        .operands = {.usage = "PATH", .max = 1},
        .parameters = with_settings(std::move(parameters)),
        .example = "modfile dump rules.ini --id GAPOWR",
        .run = formats::run_dump,
    };
}

} // namespace modfile
