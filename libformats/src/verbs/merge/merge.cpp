#include <formats/merge.hpp>

#include "base/io/paths.hpp"
#include "base/parallel.hpp"
#include "base/text/sequences.hpp"
#include "base/text/text.hpp"
#include "base/text/utf8.hpp"
#include "verbs/handle.hpp"
#include "verbs/merge/by_meaning.hpp"
#include "verbs/merge/lines.hpp"
#include "verbs/merge/plan.hpp"
#include "workspace/inputs.hpp"
#include "workspace/transaction.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace formats {
namespace {

std::optional<Side> choice_for(const MergeRequest& request, const Conflict& conflict) {
    std::optional<Side> side = request.winner;
    // A choice for one field goes before one for its record.
    for (const std::string& text : {conflict.record, conflict.name()}) {
        for (const auto& [pattern, chosen] : request.choices) {
            side = glob_match(pattern, text) ? chosen : side;
        }
    }
    return side;
}

/// What a crash or an unfinished merge leaves in a text would be read as deleted or changed lines.
void refuse_damage(const Source& version, const Source& other) {
    const Source text = as_utf8(version);
    const Source other_text = as_utf8(other);
    // Some editors end every file that they save with a NUL.
    const auto zeros = std::ranges::count(text.bytes, '\0');
    if (zeros > 1 && zeros > std::ranges::count(other_text.bytes, '\0')) {
        throw Error(
            text_place(text, text.bytes.find('\0')),
            fmt::format(
                "expected text, found {} NUL bytes, as a crash leaves them; restore this version first",
                zeros));
    }
    for (const std::string_view line : whole_lines(text.bytes)) {
        // A line that both have is a banner, or at least no news.
        if ((line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>")) &&
            other_text.bytes.find(trim(line)) == std::string_view::npos) {
            throw Error(text_place(text, static_cast<std::size_t>(line.data() - text.bytes.data())),
                        "expected a finished file, found a conflict marker; settle that conflict first");
        }
    }
}

bool is_settled(const Merged& merged) {
    return merged.bytes && std::ranges::all_of(merged.conflicts, &Conflict::is_settled);
}

bool is_text(const Source& source) {
    return !is_binary(source.bytes) || from_utf16(source.bytes).has_value();
}

Merged merge_files(const Job& job, const MergeRequest& request, const std::vector<Source>& sources) {
    std::vector<Input> inputs = find_versions(job.workspace, request.paths, request.name);
    const bool has_comments = !inputs[1].format->comment.empty();
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        // Under its real name, each is read with the rest of its mod.
        inputs[i].path = request.name.empty() ? inputs[i].path : request.name;
        if (sources[i].bytes.empty() && !sources[0].bytes.empty()) {
            throw Error({.file = sources[i].path},
                        "expected a version of the file, found an empty one, as a crash leaves it");
        }
        if (has_comments && i > 0) {
            refuse_damage(sources[i], sources[0]);
            refuse_damage(sources[0], sources[i]);
        }
    }
    const auto pages =
        has_comments ? shared_code_pages(sources) : std::vector<std::optional<CodePage>>(sources.size());
    std::array<std::optional<MergeDraft>, 3> drafts;
    parallel_for(drafts.size(),
                 [&](std::size_t i) { drafts.at(i).emplace(job, inputs[i], sources[i], pages[i]); });
    const auto leaning_to = [&](Side side) {
        return merge_by_meaning({*drafts[0], *drafts[1], *drafts[2]}, [&](const Conflict& each) {
            return choice_for(request, each).value_or(side);
        });
    };
    Merged merged = leaning_to(Side::ours);
    for (Conflict& conflict : merged.conflicts) {
        conflict.is_settled = choice_for(request, conflict).has_value();
    }
    if (request.is_git_driver && merged.bytes && !is_settled(merged) && is_text(sources[1])) {
        // The two results differ only where the conflicts are.
        const Merged other = leaning_to(Side::theirs);
        const bool can_mark = other.bytes && other.bytes != merged.bytes;
        merged.bytes =
            can_mark ? std::optional(merge_lines({}, *merged.bytes, *other.bytes, request.marker_size).text)
                     : std::nullopt;
        merged.failure = can_mark ? "" : "a conflict has no lines of its own to mark";
        std::erase_if(merged.notices,
                      [&](const std::string& each) { return std::ranges::count(other.notices, each) == 0; });
    }
    return merged;
}

/// Git takes what the driver leaves, so where a merge by meaning cannot be had, git's own way is better than
/// none.
Merged merge_for_git(const Job& job, const MergeRequest& request, const std::vector<Source>& sources) {
    const bool are_texts = std::ranges::all_of(sources, is_text);
    std::string reason;
    std::vector<Conflict> conflicts;
    try {
        Merged merged = merge_files(job, request, sources);
        if (merged.bytes || !are_texts) {
            return merged;
        }
        reason = merged.failure;
        conflicts = std::move(merged.conflicts);
        std::erase_if(conflicts, [&](const Conflict& each) { return each.theirs == reason; });
    } catch (const Error& error) {
        if (!are_texts) {
            throw;
        }
        reason = error.message();
    }
    const MarkedText marked =
        merge_lines(sources[0].bytes, sources[1].bytes, sources[2].bytes, request.marker_size);
    Merged merged{.bytes = marked.text,
                  .conflicts = std::move(conflicts),
                  .notices = {"merged line by line, not by meaning: " + printable(reason)}};
    const auto has_markers = [](std::string_view text) {
        return text.starts_with("<<<<<<<") || text.find("\n<<<<<<<") != std::string_view::npos;
    };
    if (marked.conflicts > 0 || (has_markers(marked.text) && !has_markers(sources[0].bytes))) {
        merged.conflicts.push_back({.record = request.name.empty() ? whole_file : request.name,
                                    .ours = "the first part of each marked place",
                                    .theirs = "the second part"});
    }
    return merged;
}

} // namespace

MergeResult merge(Project& project, const MergeRequest& request) {
    Workspace& workspace = *workspace_of(project);
    require_in_range("marker-size", static_cast<std::int64_t>(request.marker_size), 1,
                     MergeRequest::max_marker_size);
    const StagingScope staging(workspace);
    if (request.paths.size() != 3) {
        throw Error("expected BASE OURS THEIRS, found " + counted(request.paths.size(), "path"));
    }
    std::vector<Source> sources;
    for (const std::string& path : request.paths) {
        sources.push_back(workspace.read(find_file(workspace, path).path));
    }
    const Job job = workspace.job_for(request.name.empty() ? sources[1].path : request.name);
    const Merged merged = (request.is_git_driver ? merge_for_git : merge_files)(job, request, sources);
    for (const auto& choice : request.choices) {
        const MergeRequest alone{.choices = {choice}};
        if (std::ranges::none_of(merged.conflicts,
                                 [&](const Conflict& each) { return choice_for(alone, each).has_value(); })) {
            workspace.notices().add("no conflict is called " + in_quotes(choice.first));
        }
    }
    MergeResult result{.conflicts = merged.conflicts,
                       .can_be_settled = merged.bytes.has_value(),
                       .is_settled = is_settled(merged),
                       .is_text = merged.bytes && is_text(Source{.bytes = *merged.bytes})};
    result.is_written = result.is_settled || (request.is_git_driver && merged.bytes);
    if (result.is_written) {
        Transaction files(workspace, update_or(WriteAs::output, sources[1].path, request.output),
                          request.is_forced, &result.standard_output);
        files.write(tidy_path(request.output), *merged.bytes);
        files.commit();
        for (const std::string& notice : merged.notices) {
            workspace.notices().add(request.name.empty() ? notice : printable(request.name) + ": " + notice);
        }
    }
    return result;
}

} // namespace formats
