#include "command.hpp"
#include "verbs/convert.hpp"
#include "verbs/registry.hpp"

namespace modfile {

Command convert_command() {
    std::vector<formats::Parameter> parameters{
        {"to", "EXT", "What to convert to, when OUT does not say: json, original or another extension"},
        {"out-dir", "DIR", "Convert many files into this folder, appending the extension to each name"},
        force_parameter(),
    };
    formats::add_parameters(parameters, formats::conversion_parameters());
    return {
        .name = "convert",
        .summary = "Convert to JSON and back without loss, or to another format, by OUT's extension",
        .operands = {"IN OUT | PATH... --to EXT --out-dir DIR"},
        .parameters = with_settings(std::move(parameters)),
        .example = "modfile convert WORLD.ZEN world.json",
        .run = formats::run_convert,
    };
}

} // namespace modfile
