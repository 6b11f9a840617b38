#include "command.hpp"
#include "verbs/turrets/turrets.hpp"

namespace modfile {

Command turrets_command() {
    std::vector<formats::Parameter> parameters{format_parameter({"text", "json"}), force_parameter()};
    formats::add_parameters(parameters, formats::turret_export_parameters());
    return {
        .name = "turrets",
        .summary = "Show which animation, turret and barrel each building and vehicle loads, and why",
        .operands = {"PATH..."},
        .parameters = with_settings(std::move(parameters)),
        .example = "modfile turrets RULES.INI FIRESTRM.INI",
        .run = formats::run_turrets,
    };
}

} // namespace modfile
