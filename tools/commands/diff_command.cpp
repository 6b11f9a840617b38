#include "commands/command.hpp"
#include "output/differences.hpp"
#include "output/wording.hpp"
#include <formats/diff.hpp>

namespace modfile {
namespace {

using namespace formats;

/// Git gives the path, then the file, hash and mode of each version, or for an unmerged path no more.
/// It stops at a driver that fails, so a file that cannot be read is shown by its lines.
void diff_for_git(Invocation& call, double tolerance) {
    const std::vector<std::string>& given = call.operands;
    constexpr std::size_t usual_count = 7;
    if (given.size() != 1 && given.size() < usual_count) {
        throw Error("--git: expected the 1, 7 or 9 arguments that git gives a diff driver, found " +
                    std::to_string(given.size()));
    }
    call.out.print("{}{}{}\n", printable(given[0]),
                   given.size() > usual_count ? " -> " + printable(given[usual_count]) : "",
                   given.size() == 1 ? ": unmerged" : "");
    if (given.size() == 1) {
        return;
    }
    try {
        write_differences(call, diff(call.project, {given[1], given[4], tolerance, given[0]}).differences);
    } catch (const Error& error) {
        call.out.print("not compared by meaning: {}\n", printable(error.message()));
        write_changed_lines(call.out, call.project.read(given[1]), call.project.read(given[4]));
    }
}

Status run_diff(Invocation& call) {
    const double tolerance = call.arguments.real("tolerance").value_or(0);
    if (tolerance < 0) {
        throw Error("--tolerance: expected a number of at least 0, found " + fmt::to_string(tolerance));
    }
    if (call.arguments.has("git")) {
        diff_for_git(call, tolerance);
        return Status::fine;
    }
    if (call.operands.size() != 2) {
        throw Error("diff: expected `modfile diff OLD NEW`, found " +
                    counted(call.operands.size(), "argument"));
    }
    // What a driver that passes on git's "$2" and "$5" has for an unmerged path.
    if (call.operands[0].empty() && call.operands[1].empty()) {
        call.summary = "no versions to compare: the file is unmerged";
        return Status::found;
    }
    const DiffResult result = diff(call.project, {call.operands[0], call.operands[1], tolerance});
    write_differences(call, result.differences);
    if (result.differences.empty()) {
        return Status::fine;
    }
    call.summary = counted(result.differences.size(), "change");
    return Status::found;
}

} // namespace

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
        .run = run_diff,
    };
}

} // namespace modfile
