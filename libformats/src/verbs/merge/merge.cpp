#include "verbs/merge/merge.hpp"

#include "base/json_writer.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "verbs/diff/diff.hpp"
#include "verbs/merge/lists.hpp"
#include "verbs/merge/plan.hpp"
#include "verbs/registry.hpp"
#include "workspace/transaction.hpp"

#include <algorithm>

namespace formats {
namespace {

/// One version's bytes and records, in a workspace of its own so that it can be changed freely.
class Draft {
public:
    Draft(const Job& job, Input input, std::string_view bytes)
        : input_(std::move(input)), workspace_(all_formats()),
          job_{workspace_, job.settings, job.arguments, notices_} {
        workspace_.stage(input_.path, std::string(bytes));
        version_.emplace(job_, input_);
    }

    [[nodiscard]] const RecordView& view() const { return version_->view(); }

    std::string bytes_with(std::span<const Change> changes) {
        if (!changes.empty()) {
            view().apply(job_, changes);
        }
        return std::string(workspace_.read(input_.path).bytes);
    }

private:
    Input input_;
    Workspace workspace_;
    Notices notices_;
    Job job_;
    std::optional<Version> version_;
};

struct Merge {
    Job job;
    Input input;
    std::string base;
    std::string ours;
    std::string theirs;
    const RecordView& base_view;
    const RecordView& their_view;
};

struct Merged {
    std::string bytes;
    std::vector<Conflict> conflicts;
};

/// A format may delete more than it is told to, such as the ways of a waypoint. If we added or
/// changed one of those, that is a conflict.
void add_lost_records(const Merge& merge, const RecordView& ours, const MergePlan& plan, Merged& merged) {
    const Draft result(merge.job, merge.input, merged.bytes);
    const Matching to_result = match_records(ours, result.view());
    const Matching from_base = match_records(merge.base_view, ours);
    std::vector<bool> is_accounted(ours.records().size());
    for (const Change& change : plan.changes) {
        if (const auto* deletion = std::get_if<DeleteRecord>(&change)) {
            is_accounted[deletion->record] = true;
        }
    }
    for (std::size_t record = 0; record < is_accounted.size(); ++record) {
        const std::size_t parent = ours.records()[record].parent;
        is_accounted[record] = is_accounted[record] || (parent != no_record && is_accounted[parent]);
        if (!is_accounted[record] && to_result.to_new[record] == no_record &&
            from_base.to_old[record] == no_record) {
            merged.conflicts.push_back(
                {.record = ours.records()[record].key, .ours = "added", .theirs = "deleted what it needs"});
        }
    }
}

/// Records know nothing of comments. So their text is compared with the base after their changes
/// of meaning, and what still differs is merged line by line, if that changes no meaning.
std::string with_their_comments(const Merge& merge, const std::string& merged) {
    Draft base(merge.job, merge.input, merge.base);
    const std::string bare =
        base.bytes_with(plan_merge(base.view(), base.view(), merge.their_view, Side::theirs).changes);
    const MergedText text = merge_lines(bare, merged, merge.theirs);
    const bool keeps_meaning = compare_views(Draft(merge.job, merge.input, merged).view(),
                                             Draft(merge.job, merge.input, text.text).view(), 0)
                                   .empty();
    const std::string& result = keeps_meaning ? text.text : merged;
    const std::string_view mark = merge.input.format->comment;
    for (const std::string_view line :
         keeps_meaning && !text.has_clash ? std::vector<std::string_view>{} : split(merge.theirs, '\n')) {
        const std::string_view comment = trim(line.substr(std::min(line.find(mark), line.size())));
        if (!comment.empty() && merge.base.find(comment) == std::string::npos &&
            result.find(comment) == std::string::npos) {
            merge.job.notices.add(
                "both sides changed the lines around this comment of theirs, so it was left out: " +
                in_quotes(decode(comment, detect_code_page(comment))));
        }
    }
    return result;
}

Merged merge_records(const Merge& merge, Side winner) {
    Draft ours(merge.job, merge.input, merge.ours);
    const MergePlan plan = plan_merge(merge.base_view, ours.view(), merge.their_view, winner);
    Merged merged{.conflicts = plan.conflicts};
    try {
        merged.bytes = ours.bytes_with(plan.changes);
    } catch (const Error& error) {
        merged.conflicts.push_back(
            {.record = merge.input.path, .ours = "cannot take their changes", .theirs = error.message()});
        return merged;
    }
    add_lost_records(merge, ours.view(), plan, merged);
    if (!merge.input.format->comment.empty() && !merge.base.empty()) {
        merged.bytes = with_their_comments(merge, merged.bytes);
    }
    return merged;
}

void write_json(Sink& out, const std::vector<Conflict>& conflicts) {
    JsonWriter json(out);
    json.begin_document().key("conflicts").begin_array();
    for (const Conflict& conflict : conflicts) {
        json.begin_object(JsonWriter::Layout::line).key("record").string(conflict.record);
        json.key("field").string_or_null(conflict.field).key("base").string_or_null(conflict.base);
        json.key("ours").string(conflict.ours).key("theirs").string(conflict.theirs).end_object();
    }
    json.end_array().end_object();
}

void write_text(Sink& out, const std::vector<Conflict>& conflicts) {
    constexpr std::size_t longest = 400;
    for (const Conflict& conflict : conflicts) {
        out.print("conflict: {}{}{}\n", printable(conflict.record), conflict.field.empty() ? "" : ": ",
                  printable(conflict.field));
        if (!conflict.base.empty()) {
            out.print("  base:   {}\n", printable(shortened(conflict.base, longest)));
        }
        out.print("  ours:   {}\n  theirs: {}\n", printable(shortened(conflict.ours, longest)),
                  printable(shortened(conflict.theirs, longest)));
    }
}

Merged merge_versions(Invocation& call, Side winner) {
    const std::vector<Input> versions = find_versions(call.workspace, call.operands);
    const Job job = call.job_for(versions[1].path);
    const Version base(job, versions[0]);
    const Version theirs(job, versions[2]);
    const auto bytes = [&](std::size_t index) {
        return std::string(call.workspace.read(versions[index].path).bytes);
    };
    const Merge merge{job, versions[1], bytes(0), bytes(1), bytes(2), base.view(), theirs.view()};
    if (merge.ours == merge.base) {
        return {merge.theirs};
    }
    if (merge.theirs == merge.base || merge.theirs == merge.ours) {
        const Version readable(job, versions[1]);
        return {merge.ours};
    }
    return merge_records(merge, winner);
}

} // namespace

Status run_merge(Invocation& call) {
    const auto output = call.arguments.text("output");
    if (!output) {
        throw Error("expected -o OUT, the file to write the merge to");
    }
    if (call.arguments.has("ours") && call.arguments.has("theirs")) {
        throw Error("expected --ours or --theirs, found both");
    }
    const Side winner = call.arguments.has("theirs") ? Side::theirs : Side::ours;
    const Merged merged = merge_versions(call, winner);
    const bool may_pick =
        (call.arguments.has("ours") || call.arguments.has("theirs")) && !merged.bytes.empty();
    const bool is_settled = merged.conflicts.empty() || may_pick;
    if (is_settled) {
        Transaction files(&call.out);
        files.write(tidy_path(*output), merged.bytes);
        files.commit();
    }
    if (*output != "-" || !is_settled) {
        (call.wants("json") ? write_json : write_text)(call.out, merged.conflicts);
    }
    const std::string count = counted(merged.conflicts.size(), "conflict");
    if (!is_settled) {
        call.summary = fmt::format(
            "{}, so {} was not written; change one side, or settle with --ours or --theirs", count, *output);
    } else if (!merged.conflicts.empty()) {
        call.summary = fmt::format("settled {} for {}", count, winner == Side::ours ? "ours" : "theirs");
    }
    return is_settled ? Status::fine : Status::found;
}

} // namespace formats
