#include "command.hpp"
#include "verbs/diff/diff.hpp"

namespace modfile {

Command diff_command() {
    return {
        .name = "diff",
        .summary = "Show the changes of meaning between two files, folders or archives",
        .operands = {"OLD NEW", 1, 9},
        .parameters = with_settings({
            format_parameter({"text", "json"}),
            {"tolerance", "N", "Take fractional numbers that differ by no more than this as equal"},
            {"git", "", "Work as git's diff driver: take its arguments, and exit with 0"},
        }),
        .example = "modfile diff old/WORLD.ZEN WORLD.ZEN --tolerance 0.01",
        .run = formats::run_diff,
    };
}

} // namespace modfile
