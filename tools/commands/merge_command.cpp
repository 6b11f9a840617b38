#include "commands/command.hpp"
#include "output/conflicts.hpp"
#include "output/wording.hpp"
#include <algorithm>
#include <formats/merge.hpp>

namespace modfile {
namespace {

using namespace formats;

MergeRequest merge_request(const Invocation& call) {
    const Arguments& arguments = call.arguments;
    const auto output = arguments.text("output");
    if (!output) {
        throw Error("expected -o OUT, the file to write the merge to");
    }
    if (arguments.has("ours") && arguments.has("theirs")) {
        throw Error("expected --ours or --theirs, found both");
    }
    MergeRequest request{.paths = call.operands,
                         .output = *output,
                         .name = tidy_path(arguments.text("git").value_or("")),
                         .is_forced = arguments.has("force")};
    request.is_git_driver =
        arguments.has("git") ||
        (file_name(call.operands[1]).starts_with(".merge_file_") && output == call.operands[1]);
    request.marker_size = arguments.integer<std::size_t>("marker-size", 1, MergeRequest::max_marker_size)
                              .value_or(request.marker_size);
    for (const auto& [name, side] : {std::pair("ours", Side::ours), std::pair("theirs", Side::theirs)}) {
        request.winner = arguments.has(name) ? side : request.winner;
        for (const std::string& pattern : arguments.all(name + std::string("-for"))) {
            request.choices.emplace_back(pattern, side);
        }
    }
    return request;
}

std::string merge_summary(const MergeRequest& request, const MergeResult& merged) {
    const auto open = std::ranges::count(merged.conflicts, false, &Conflict::is_settled);
    if (merged.is_settled) {
        const std::string_view side =
            !request.choices.empty() ? "" : (request.winner == Side::ours ? " for ours" : " for theirs");
        return merged.conflicts.empty()
                   ? ""
                   : fmt::format("settled {}{}", counted(merged.conflicts.size(), "conflict"), side);
    }
    if (!merged.can_be_settled) {
        return fmt::format("{}, so {} was not written; change one side",
                           counted(merged.conflicts.size(), "conflict"), request.output);
    }
    const std::string count = counted(static_cast<std::uint64_t>(open), "conflict");
    if (!request.is_git_driver) {
        return fmt::format("{}, so {} was not written; change one side, or settle with --ours or --theirs, "
                           "or one at a time with --ours-for and --theirs-for",
                           count, request.output);
    }
    return count + (merged.is_text
                        ? "; the rest is merged, so settle them in the file"
                        : "; the rest is merged, and the file has our side of each: to take theirs, merge "
                          "with --theirs-for");
}

Status run_merge(Invocation& call) {
    const MergeRequest request = merge_request(call);
    const MergeResult result = merge(call.project, request);
    call.out.write(result.standard_output);
    if (request.output != "-" || !result.is_written) {
        (call.wants("json") ? write_conflicts_json : write_conflicts_text)(call.out, result.conflicts);
    }
    call.summary = merge_summary(request, result);
    return result.is_settled ? Status::fine : Status::found;
}

} // namespace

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
        .run = run_merge,
    };
}

} // namespace modfile
