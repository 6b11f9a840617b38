#include "command.hpp"
#include "verbs/checks.hpp"
#include "verbs/registry.hpp"

namespace modfile {

Command checks_command() {
    return {
        .name = "checks",
        .summary = "List the checks, or explain one",
        .operands = {"[NAME]", 0, 1, formats::check_names()},
        .parameters = {format_parameter({"text", "json", "markdown"})},
        .example = "modfile checks malformed-file",
        .run = formats::run_checks,
    };
}

} // namespace modfile
