#include "command.hpp"
#include "verbs/archive.hpp"
#include "verbs/registry.hpp"

namespace modfile {

Command archive_command() {
    std::vector<formats::Parameter> parameters{
        format_parameter({"text", "json"}),
        {"out-dir", "DIR", "Where to extract to; by default a folder named after the archive"},
        {.name = "output",
         .value_name = "PATH",
         .help = "The archive to pack, or the folder to extract to",
         .letter = 'o'},
        force_parameter(),
    };
    formats::add_parameters(parameters, formats::parameters_of(&formats::Format::pack_parameters));
    return {
        .name = "archive",
        .summary = "List, extract or pack a MIX or VDF archive",
        .operands = {.usage = "list ARCHIVE | extract ARCHIVE [MEMBER...] | pack ARCHIVE PATH...",
                     .min = 2,
                     .choices = {"list", "extract", "pack"}},
        .parameters = std::move(parameters),
        .example = "modfile archive extract expand01.mix \"*.vxl\" --out-dir voxels",
        .run = formats::run_archive,
    };
}

} // namespace modfile
