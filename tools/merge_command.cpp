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
             .help = "The file to write; without --git it is left alone when there is a conflict",
             .letter = 'o'},
            force_parameter(),
            {"ours", "", "Settle conflicts for OURS"},
            {"theirs", "", "Settle conflicts for THEIRS"},
            {.name = "ours-for",
             .value_name = "CONFLICT",
             .help = "Settle for OURS the conflicts of this record, or this one 'RECORD: FIELD'",
             .repeats = true},
            {.name = "theirs-for", .value_name = "CONFLICT", .help = "The same for THEIRS", .repeats = true},
            {"git", "NAME", "Work as git's merge driver on the file of this name: mark conflicts in OUT"},
            {"marker-size", "N", "The length of conflict markers, which is 7 unless git says otherwise"},
            format_parameter({"text", "json"}),
        }),
        .example = "modfile merge base.zen mine.zen yours.zen -o WORLD.ZEN",
        .run = formats::run_merge,
    };
}

} // namespace modfile
