#include "verbs/merge/plan.hpp"

#include "base/text/text.hpp"
#include "verbs/merge/fields.hpp"
#include "verbs/merge/pairing.hpp"
#include "workspace/records.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace formats {
namespace {

/// One record as the three versions have it; `no_record` where one does not.
struct Lineage {
    std::size_t base = no_record;
    std::size_t ours = no_record;
    std::size_t theirs = no_record;
};

std::vector<Field> fields_of(const RecordView& view, std::size_t record) {
    return record == no_record ? std::vector<Field>{} : view.fields(record);
}

std::size_t parent_of(const RecordView& view, std::size_t record) {
    return view.records()[record].parent;
}

std::size_t follow(const std::vector<std::size_t>& map, std::size_t record) {
    return record == no_record ? no_record : map[record];
}

bool is_link(const RecordView& view, std::size_t record) {
    return !view.ends(record).empty();
}

/// What a record cannot be without: its parent, or the ends of a link.
std::vector<std::size_t> needs_of(const RecordView& view, std::size_t record, std::size_t parent) {
    std::vector<std::size_t> needs = sorted_ends(view, record);
    if (parent != no_record) {
        needs.push_back(parent);
    }
    return needs;
}

/// "child X" or "way X".
std::string as_dependant(const RecordView& view, std::size_t record) {
    const Record& dependant = view.records()[record];
    return (is_link(view, record) ? kind_of(dependant) : "child") + " " + dependant.key;
}

class Planner {
public:
    Planner(const RecordView& base, const RecordView& ours, const RecordView& theirs, const Referee& referee)
        : base_(base), ours_(ours), theirs_(theirs), referee_(referee),
          sides_(pair_with_base(base, ours, theirs)), merged_(theirs.records().size(), no_record) {
        for (const Record& record : ours.records()) {
            parents_.push_back(record.parent);
        }
    }

    MergePlan run() {
        pair_their_records();
        for (std::size_t record = 0; record < merged_.size(); ++record) {
            if (merged_[record] == no_record) {
                consider_adopting(record);
            }
        }
        for (std::size_t record = 0; record < merged_.size(); ++record) {
            const Lineage lineage{to_theirs_.to_old[record], merged_[record], record};
            if (lineage.ours < ours_.records().size() && !is_link(theirs_, record)) {
                if (lineage.base == no_record || !base_.is_stored_alike(lineage.base, theirs_, record)) {
                    merge_fields(
                        {ours_, lineage.ours, fields_of(base_, lineage.base), theirs_.fields(record)},
                        referee_, plan_);
                }
                merge_ids(lineage);
                merge_parents(lineage);
            }
        }
        restore_dependants();
        delete_what_they_deleted();
        plan_.guesses = guesses_in(base_, sides_);
        return std::move(plan_);
    }

private:
    /// `spared`: they deleted it, but a conflict was settled for us.
    enum class Deletion : std::uint8_t { stays, deleted, goes_along, spared };

    /// Also pairs what both sides added: under one key, or between the same ends.
    void pair_their_records() {
        std::unordered_map<std::string_view, std::size_t> our_additions;
        std::map<std::vector<std::size_t>, std::size_t> our_new_links;
        for (std::size_t record = 0; record < ours_.records().size(); ++record) {
            if (to_ours_.to_old[record] != no_record) {
                continue;
            }
            if (is_link(ours_, record)) {
                our_new_links.emplace(sorted_ends(ours_, record), record);
            } else {
                our_additions.emplace(ours_.records()[record].key, record);
            }
        }
        for (std::size_t record = 0; record < merged_.size(); ++record) {
            if (const std::size_t original = to_theirs_.to_old[record]; original != no_record) {
                merged_[record] = to_ours_.to_new[original];
            } else if (const auto link = our_new_links.find(sorted_ends(theirs_, record, merged_));
                       link != our_new_links.end()) {
                merged_[record] = link->second;
            } else if (const auto twin = our_additions.find(theirs_.records()[record].key);
                       twin != our_additions.end()) {
                merged_[record] = twin->second;
            }
        }
    }

    /// Records a conflict, and says whether their change is to be made.
    bool conflict(Conflict found) {
        plan_.conflicts.push_back(std::move(found));
        return referee_(plan_.conflicts.back()) == Side::theirs;
    }

    /// Brings in one of their records, and first those that it needs and we lack.
    std::size_t adopt(std::size_t record) {
        if (record == no_record || merged_[record] != no_record) {
            return follow(merged_, record);
        }
        const std::vector<LinkEnd> ends = theirs_.ends(record);
        for (const LinkEnd& end : ends) {
            adopt(end.record);
        }
        const std::size_t parent = adopt(parent_of(theirs_, record));
        plan_.changes.emplace_back(AdoptRecord{&theirs_, record, parent});
        merged_[record] = parents_.size();
        parents_.push_back(parent);
        for (const LinkEnd& end : ends) {
            if (const std::size_t own = merged_[end.record]; own < ours_.records().size()) {
                plan_.changes.emplace_back(
                    SetField{merged_[record], std::string(end.field), {ours_.records()[own].key}, ""});
            }
        }
        return merged_[record];
    }

    [[nodiscard]] bool lacks_parent(std::size_t their_record) const {
        const std::size_t parent = parent_of(theirs_, their_record);
        return parent != no_record && merged_[parent] == no_record;
    }

    void consider_adopting(std::size_t record) {
        if (const std::size_t original = to_theirs_.to_old[record]; original != no_record) {
            const std::string changes = changes_to(base_, sides_[1], original);
            if (!changes.empty() &&
                conflict({.record = theirs_.records()[record].key, .ours = "deleted", .theirs = changes})) {
                adopt(record);
            }
            return;
        }
        for (const std::size_t need : needs_of(theirs_, record, parent_of(theirs_, record))) {
            // One that is new too has had its conflict.
            if (merged_[need] == no_record &&
                (to_theirs_.to_old[need] == no_record ||
                 !conflict({.record = theirs_.records()[need].key,
                            .ours = "deleted",
                            .theirs = "has the new " + as_dependant(theirs_, record)}))) {
                return;
            }
        }
        adopt(record);
    }

    /// What we deleted along with a record comes back with it.
    void restore_dependants() {
        const auto is_missing = [&](std::size_t need) { return merged_[need] == no_record; };
        const auto is_restored = [&](std::size_t need) {
            return merged_[need] >= ours_.records().size() && to_theirs_.to_old[need] != no_record;
        };
        for (std::size_t record = 0; record < merged_.size(); ++record) {
            if (!is_missing(record)) {
                continue;
            }
            const auto needs = needs_of(theirs_, record, parent_of(theirs_, record));
            if (std::ranges::none_of(needs, is_missing) && std::ranges::any_of(needs, is_restored)) {
                adopt(record);
            }
        }
    }

    [[nodiscard]] bool is_above(std::size_t ancestor, std::size_t record) const {
        while (record != no_record && record != ancestor) {
            record = parents_[record];
        }
        return record == ancestor;
    }

    [[nodiscard]] bool kept_parent(const RecordView& side, const Matching& matching, std::size_t original,
                                   std::size_t record) const {
        const std::size_t parent = parent_of(side, record);
        return original != no_record &&
               (parent == no_record ? parent_of(base_, original) == no_record
                                    : parent == follow(matching.to_new, parent_of(base_, original)));
    }

    void merge_ids(const Lineage& lineage) {
        const std::string& our_id = ours_.records()[lineage.ours].id;
        const std::string& their_id = theirs_.records()[lineage.theirs].id;
        if (lineage.base == no_record || our_id == their_id || !has_new_id(base_, sides_[1], lineage.base)) {
            return;
        }
        const Record& original = base_.records()[lineage.base];
        if (our_id == original.id || conflict({original.key, "id", original.id, our_id, their_id})) {
            plan_.changes.emplace_back(RenameRecord{lineage.ours, their_id});
        }
    }

    void merge_parents(const Lineage& lineage) {
        const std::size_t their_parent = parent_of(theirs_, lineage.theirs);
        const bool is_lacking = lacks_parent(lineage.theirs);
        if (kept_parent(theirs_, to_theirs_, lineage.base, lineage.theirs) ||
            (!is_lacking && follow(merged_, their_parent) == parents_[lineage.ours])) {
            return;
        }
        const bool makes_loop = is_above(lineage.ours, follow(merged_, their_parent));
        if (is_lacking || makes_loop || !kept_parent(ours_, to_ours_, lineage.base, lineage.ours)) {
            const bool takes_theirs =
                conflict({ours_.records()[lineage.ours].key, "parent", "", parent_name(ours_, lineage.ours),
                          parent_name(theirs_, lineage.theirs)});
            if (!takes_theirs || makes_loop) {
                return;
            }
        }
        reparent(lineage.ours, adopt(their_parent));
    }

    void reparent(std::size_t record, std::size_t parent) {
        parents_[record] = parent;
        plan_.changes.emplace_back(ReparentRecord{record, parent});
    }

    [[nodiscard]] Deletion deletion_of(std::size_t record) const {
        return record < deletions_.size() ? deletions_[record] : Deletion::stays;
    }

    [[nodiscard]] bool is_gone(std::size_t record) const {
        return deletion_of(record) == Deletion::deleted || deletion_of(record) == Deletion::goes_along;
    }

    [[nodiscard]] std::vector<std::size_t> our_needs(std::size_t record) const {
        return needs_of(ours_, record, parents_[record]);
    }

    void spare(std::size_t record) {
        for (; is_gone(record); record = parents_[record]) {
            deletions_[record] = Deletion::spared;
        }
    }

    /// For a record of ours that needs one that is to go.
    void settle_dependant(std::size_t record, std::size_t need) {
        if (deletions_[need] == Deletion::deleted &&
            !conflict({.record = ours_.records()[need].key,
                       .ours = "has the " + as_dependant(ours_, record),
                       .theirs = "deleted"})) {
            spare(need);
            return;
        }
        // If they have it too, it was we who put it there.
        const std::size_t theirs = follow(to_theirs_.to_new, to_ours_.to_old[record]);
        const std::size_t their_parent = theirs != no_record ? adopt(parent_of(theirs_, theirs)) : no_record;
        if (theirs == no_record) {
            deletions_[record] = Deletion::goes_along;
        } else {
            reparent(record, is_above(record, their_parent) ? no_record : their_parent);
        }
    }

    void mark_what_they_deleted() {
        deletions_.resize(ours_.records().size(), Deletion::stays);
        for (std::size_t original = 0; original < base_.records().size(); ++original) {
            const std::size_t record = to_ours_.to_new[original];
            if (record != no_record && to_theirs_.to_new[original] == no_record) {
                const std::string changes = changes_to(base_, sides_[0], original);
                const bool goes =
                    changes.empty() ||
                    conflict({.record = ours_.records()[record].key, .ours = changes, .theirs = "deleted"});
                deletions_[record] = goes ? Deletion::deleted : Deletion::spared;
            }
        }
    }

    void delete_what_they_deleted() {
        mark_what_they_deleted();
        for (std::size_t record = 0; record < deletions_.size(); ++record) {
            for (const std::size_t need : our_needs(record)) {
                if (!is_gone(record) && is_gone(need)) {
                    settle_dependant(record, need);
                }
            }
        }
        plan_.record_count = parents_.size();
        const auto goes = [&](std::size_t need) { return is_gone(need); };
        const auto is_spared = [&](std::size_t need) { return deletion_of(need) == Deletion::spared; };
        for (std::size_t record = 0; record < deletions_.size(); ++record) {
            if (!is_gone(record)) {
                continue;
            }
            // What they deleted along with a record stays with it.
            if (const auto needs = our_needs(record);
                std::ranges::none_of(needs, goes) && std::ranges::any_of(needs, is_spared)) {
                deletions_[record] = Deletion::spared;
            } else {
                plan_.changes.emplace_back(DeleteRecord{record});
                --plan_.record_count;
            }
        }
    }

    const RecordView& base_;
    const RecordView& ours_;
    const RecordView& theirs_;
    const Referee& referee_;
    std::array<PairedSide, 2> sides_;
    const Matching& to_ours_ = sides_[0].matching;
    const Matching& to_theirs_ = sides_[1].matching;
    /// For each of their records, its number in ours with the adopted ones.
    std::vector<std::size_t> merged_;
    std::vector<std::size_t> parents_; ///< In that numbering, as the plan has it so far.
    std::vector<Deletion> deletions_;  ///< Of our own records.
    MergePlan plan_;
};

} // namespace

MergePlan plan_merge(const RecordView& base, const RecordView& ours, const RecordView& theirs,
                     const Referee& referee) {
    return Planner(base, ours, theirs, referee).run();
}

} // namespace formats
