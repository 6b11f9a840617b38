#include "verbs/merge/by_meaning.hpp"

#include "base/text/text.hpp"
#include "verbs/merge/comments.hpp"
#include "verbs/merge/lines.hpp"
#include "verbs/select/field_values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace formats {
namespace {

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
        const MergePlan plan =
            plan_merge(base.view(), base.view(), theirs, [](const Conflict&) { return Side::theirs; });
        return std::string(base.with_changes(plan.changes, unheard)->bytes());
    } catch (const Error&) {
        return std::string(base.bytes());
    }
}

/// The merge with the comments and layout of both sides. `whose` are the ones that give way.
std::string laid_out(const Versions& versions, const MergeDraft& merged, const WantedArrangements& wanted,
                     std::string_view whose, Notices& notices) {
    const std::string_view ours = versions.ours.bytes();
    // Where git's way gives the same meaning, it loses nothing at all.
    MarkedText by_lines = merge_lines(with_line_ends_of(ours, versions.base.bytes()), ours,
                                      with_line_ends_of(ours, versions.theirs.bytes()), 0);
    const bool is_one_encoding = versions.ours.view().encoding() == versions.theirs.view().encoding();
    if (by_lines.conflicts == 0 && is_one_encoding && means_the_same(merged, by_lines.text, wanted)) {
        return std::move(by_lines.text);
    }
    LaidOut result = with_their_layout(merged, bare_text(versions.base, versions.theirs.view()),
                                       versions.theirs.bytes(), wanted);
    if (!result.lines_left_out.empty()) {
        notices.add(fmt::format("both sides changed the text at {} {}, so {} order of lines, spacing or "
                                "comments there were left out",
                                result.lines_left_out.size() == 1 ? "line" : "lines",
                                fmt::join(result.lines_left_out, ", "), whose));
    }
    return std::move(result.text);
}

struct Attempt {
    Merged merged;
    std::vector<Conflict> misarranged;
};

/// Makes their changes in our file.
Attempt attempt(const Versions& versions, const Referee& referee, const WantedArrangements& wanted,
                std::string_view whose) {
    MergeDraft& ours = versions.ours;
    const MergePlan plan = plan_merge(versions.base.view(), ours.view(), versions.theirs.view(), referee);
    Merged merged{.conflicts = plan.conflicts, .notices = plan.guesses};
    Notices notices;
    std::unique_ptr<MergeDraft> result;
    try {
        result = ours.with_changes(plan.changes, notices);
    } catch (const Error& error) {
        merged.conflicts.push_back(
            {.record = ours.input().path, .ours = "cannot take their changes", .theirs = error.message()});
        merged.failure = error.message();
        return {std::move(merged)};
    }
    std::ranges::move(changes_not_made(ours, plan, result->view()), std::back_inserter(merged.conflicts));
    if (!ours.input().format->comment.empty()) {
        result = result->with_bytes(laid_out(versions, *result, wanted, whose, notices));
    }
    std::ranges::move(notices.take(), std::back_inserter(merged.notices));
    std::ranges::move(wanted.left_out_of(result->view()), std::back_inserter(merged.notices));
    std::vector<Conflict> misarranged = wanted.conflicts_in(result->view());
    // The records go before the bytes are copied, which lowers the peak for a large world.
    const Source source = std::exchange(result, nullptr)->source();
    merged.bytes = source.bytes;
    return {std::move(merged), std::move(misarranged)};
}

/// No change of a field gives our file their order or their counts, but their file can take our changes.
Merged keeping_arrangements(const Versions& versions, const Referee& referee) {
    const WantedArrangements wanted(versions.base.view(), versions.ours.view(), versions.theirs.view());
    auto [merged, misarranged] = attempt(versions, referee, wanted, "their");
    if (misarranged.empty()) {
        return merged;
    }
    Attempt turned;
    if (versions.ours.view().encoding() == versions.theirs.view().encoding()) {
        const auto other_side = [&](const Conflict& each) {
            return referee(each) == Side::ours ? Side::theirs : Side::ours;
        };
        turned = attempt({versions.base, versions.theirs, versions.ours}, other_side, wanted, "our");
    }
    const bool can_turn = turned.merged.bytes && turned.merged.conflicts.size() <= merged.conflicts.size();
    const bool wants_theirs = referee(misarranged.front()) == Side::theirs;
    if (!can_turn || !turned.misarranged.empty()) {
        merged.conflicts.insert(merged.conflicts.end(), misarranged.begin(), misarranged.end());
    }
    if (can_turn && (turned.misarranged.empty() || wants_theirs)) {
        merged.bytes = std::move(turned.merged.bytes);
        merged.notices = std::move(turned.merged.notices);
    } else if (wants_theirs) {
        merged.notices.emplace_back("their order or counts cannot be had in our file, so ours stay");
    }
    return merged;
}

} // namespace

Merged merge_by_meaning(const Versions& versions, const Referee& referee) {
    const auto& [base, ours, theirs] = versions;
    if (theirs.bytes() == base.bytes() || theirs.bytes() == ours.bytes()) {
        return {std::string(ours.bytes())};
    }
    const std::string our_encoding = ours.view().encoding();
    const std::string their_encoding = theirs.view().encoding();
    const bool is_one_encoding =
        our_encoding == their_encoding || our_encoding.empty() || their_encoding.empty();
    Merged merged = ours.bytes() == base.bytes() && is_one_encoding ? Merged{std::string(theirs.bytes())}
                                                                    : keeping_arrangements(versions, referee);
    if (!is_one_encoding && their_encoding != base.view().encoding()) {
        merged.notices.push_back(
            fmt::format("they saved the file as {}, and the merge stays {}", their_encoding, our_encoding));
    }
    if (merged.bytes && !ours.input().format->comment.empty()) {
        merged.bytes = ours.bytes().empty() ? *merged.bytes : with_line_ends_of(ours.bytes(), *merged.bytes);
        std::ranges::move(comments_left_out(versions, *merged.bytes), std::back_inserter(merged.notices));
    }
    return merged;
}

} // namespace formats
