#include "command.hpp"
#include "verbs/merge/merge.hpp"

namespace modfile {

Command merge_command() {
    return {
        .name = "merge",
        .summary = "Merge two versions of a file by record and field",
        .operands = {"BASE OURS THEIRS -o OUT", 3, 3},
        .parameters = with_settings({
            {.name = "output",
             .value_name = "FILE",
             .help = "The file to write; it is left alone when there is a conflict",
             .letter = 'o'},
            force_parameter(),
            {"ours", "", "Settle conflicts for OURS"},
            {"theirs", "", "Settle conflicts for THEIRS"},
            format_parameter({"text", "json"}),
        }),
        .example = "modfile merge base.zen mine.zen yours.zen -o WORLD.ZEN",
        .run = formats::run_merge,
    };
}

} // namespace modfile
