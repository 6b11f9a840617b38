#include "command.hpp"
#include "verbs/edit/edit.hpp"
#include "verbs/edit/steps.hpp"

namespace modfile {

Command edit_command() {
    std::vector<formats::Parameter> parameters = formats::step_parameters();
    formats::add_parameters(
        parameters, {
                        {"script", "FILE", "Run the edits in this file: on each line, the options above"},
                        {.name = "in-place", .help = "Write the changed files", .letter = 'i'},
                        {.name = "output",
                         .value_name = "PATH",
                         .help = "Write the file here, or the changed files into this folder",
                         .letter = 'o'},
                        force_parameter(),
                        format_parameter({"text", "json"}),
                    });
    return {
        .name = "edit",
        .summary = "Change the selected records; shows the diff, and writes only with --in-place or -o",
        .operands = {"PATH..."},
        .parameters = with_settings(std::move(parameters)),
        .example = "modfile edit rules.ini --kind BuildingType --scale Strength=1.1 --in-place",
        .run = formats::run_edit,
    };
}

} // namespace modfile
