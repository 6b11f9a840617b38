#include "verbs/merge/merge.hpp"

#include "base/json_writer.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "verbs/merge/comments.hpp"
#include "verbs/merge/plan.hpp"
#include "verbs/select/field_values.hpp"
#include "workspace/transaction.hpp"

#include <unordered_map>

namespace formats {
namespace {

struct Merged {
    std::optional<std::string> bytes; ///< None when no choice of side would give a file.
    std::vector<Conflict> conflicts;
};

/// The last guard: what the format made of the plan must be what the plan says. A record without a name
/// of its own cannot be found again for certain, and is only counted.
std::vector<Conflict> changes_not_made(const MergeDraft& ours, const MergePlan& plan,
                                       const RecordView& result) {
    std::vector<Conflict> conflicts;
    if (result.records().size() != plan.record_count) {
        conflicts.push_back(
            {.record = ours.input().path,
             .ours = "would have " + counted(result.records().size(), "record"),
             .theirs = "with their changes it should have " + std::to_string(plan.record_count)});
    }
    std::unordered_map<std::string_view, std::size_t> by_name;
    for (std::size_t record = 0; record < result.records().size(); ++record) {
        if (result.records()[record].key == result.records()[record].id) {
            by_name.emplace(result.records()[record].key, record);
        }
    }
    const std::vector<Record>& records = ours.view().records();
    for (const Change& change : plan.changes) {
        const auto* set = std::get_if<SetField>(&change);
        const auto found = set != nullptr && set->record < records.size()
                               ? by_name.find(records[set->record].key)
                               : by_name.end();
        if (found == by_name.end() || is_opaque(result.field_type(found->second, set->field))) {
            continue;
        }
        const std::vector<Field> fields = result.fields(found->second);
        const Field* made = find_field(fields, set->field);
        const std::vector<Field> old_fields = ours.view().fields(set->record);
        const Field wanted{set->field, set->value, set->spelling};
        // A format may adapt a value, as it does the number of a Quake group, but not pass over it.
        if (!same_field(made, &wanted) && same_field(made, find_field(old_fields, set->field))) {
            conflicts.push_back({.record = std::string(found->first),
                                 .field = set->field,
                                 .ours = "cannot hold their value",
                                 .theirs = shown_value(wanted, {})});
        }
    }
    return conflicts;
}

/// The base after their changes of meaning, but with none of their comments or layout.
std::string bare_text(MergeDraft& base, const RecordView& theirs) {
    try {
        Notices unheard;
        const MergePlan plan = plan_merge(base.view(), base.view(), theirs, Side::theirs);
        return std::string(base.with_changes(plan.changes, unheard)->bytes());
    } catch (const Error&) {
        return std::string(base.bytes());
    }
}

Merged merge_records(const Job& job, MergeDraft& base, MergeDraft& ours, const MergeDraft& theirs,
                     Side winner) {
    const MergePlan plan = plan_merge(base.view(), ours.view(), theirs.view(), winner);
    Merged merged{.conflicts = plan.conflicts};
    std::unique_ptr<MergeDraft> result;
    try {
        result = ours.with_changes(plan.changes, job.notices);
    } catch (const Error& error) {
        merged.conflicts.push_back(
            {.record = ours.input().path, .ours = "cannot take their changes", .theirs = error.message()});
        return merged;
    }
    std::ranges::move(changes_not_made(ours, plan, result->view()), std::back_inserter(merged.conflicts));
    merged.bytes =
        ours.input().format->comment.empty()
            ? std::string(result->bytes())
            : with_their_comments(*result, bare_text(base, theirs.view()), theirs.bytes(), job.notices);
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
    std::vector<std::string> bytes;
    bytes.reserve(versions.size());
    for (const Input& version : versions) {
        bytes.emplace_back(call.workspace.read(version.path).bytes);
    }
    const auto pages = versions[1].format->comment.empty()
                           ? std::vector<std::optional<CodePage>>(bytes.size())
                           : shared_code_pages(bytes);
    MergeDraft base(job, versions[0], std::move(bytes[0]), pages[0]);
    MergeDraft ours(job, versions[1], std::move(bytes[1]), pages[1]);
    const MergeDraft theirs(job, versions[2], std::move(bytes[2]), pages[2]);
    if (ours.bytes() == base.bytes()) {
        return {std::string(theirs.bytes())};
    }
    if (theirs.bytes() == base.bytes() || theirs.bytes() == ours.bytes()) {
        return {std::string(ours.bytes())};
    }
    return merge_records(job, base, ours, theirs, winner);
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
    const bool may_pick = call.arguments.has("ours") || call.arguments.has("theirs");
    const bool is_settled = merged.bytes && (merged.conflicts.empty() || may_pick);
    if (is_settled) {
        Transaction files =
            call.transaction(update_or(WriteAs::output, call.operands[1], *output), &call.out);
        files.write(tidy_path(*output), *merged.bytes);
        files.commit();
    }
    if (*output != "-" || !is_settled) {
        (call.wants("json") ? write_json : write_text)(call.out, merged.conflicts);
    }
    const std::string count = counted(merged.conflicts.size(), "conflict");
    if (!is_settled) {
        call.summary = fmt::format("{}, so {} was not written; change one side{}", count, *output,
                                   merged.bytes ? ", or settle with --ours or --theirs" : "");
    } else if (!merged.conflicts.empty()) {
        call.summary = fmt::format("settled {} for {}", count, winner == Side::ours ? "ours" : "theirs");
    }
    return is_settled ? Status::fine : Status::found;
}

} // namespace formats
