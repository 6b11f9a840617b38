#include "command.hpp"
#include "verbs/validate/validate.hpp"

namespace modfile {

Command validate_command() {
    return {
        .name = "validate",
        .summary = "Check files or whole mods for mistakes that the game would crash on or swallow",
        .operands = {"PATH..."},
        .parameters = with_settings({
            format_parameter({"text", "json", "sarif", "github", "junit"}),
            {"fail-on",
             "LEVEL",
             "Exit with 1 for findings of this severity or higher; the first is the default",
             {"error", "warning", "note"}},
            {"notes", "", "Show notes too"},
            {.name = "verbose", .help = "List every file that was checked or skipped", .letter = 'v'},
            {"baseline", "FILE", "Leave out the findings that this file lists"},
            {"write-baseline", "FILE", "List all of today's findings in this file, and exit with 0"},
            {"fix", "", "Make the repairs that are certain, in place"},
            force_parameter(),
        }),
        .example = "modfile validate MyMod --game-dir C:/Games/TS --fail-on warning",
        .run = formats::run_validate,
    };
}

} // namespace modfile
