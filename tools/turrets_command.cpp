#include "command.hpp"
#include "verbs/invocation.hpp"

namespace modfile {

Command turrets_command() {
    return {
        .name = "turrets",
        .summary = "Show which animation, turret and barrel each building and vehicle loads, and why",
        .operands = {"PATH..."},
        .parameters = with_settings({format_parameter({"text", "json"})}),
        .example = "modfile turrets RULES.INI FIRESTRM.INI",
    };
}

} // namespace modfile
