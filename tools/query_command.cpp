#include "command.hpp"
#include "verbs/query.hpp"
#include "verbs/select/selection.hpp"

namespace modfile {

Command query_command() {
    std::vector<formats::Parameter> parameters = formats::selection_parameters();
    formats::add_parameters(
        parameters, {
                        {.name = "fields",
                         .value_name = "A,B",
                         .help = "The fields to print; * is a wildcard",
                         .repeats = true},
                        {"effective", "", "For rules: the values after layers, inheritance and defaults"},
                        format_parameter({"text", "json", "csv"}),
                    });
    return {
        .name = "query",
        .summary = "Print the selected records",
        .operands = {"PATH..."},
        .parameters = with_settings(std::move(parameters)),
        .example = "modfile query rules.ini --kind BuildingType --where \"Cost>=1000\" --fields Cost,Power",
        .run = formats::run_query,
    };
}

} // namespace modfile
