#include "verbs/merge/plan.hpp"

#include "base/text.hpp"
#include "verbs/merge/lists.hpp"
#include "verbs/merge/parts.hpp"
#include "verbs/select/field_values.hpp"

#include <algorithm>
#include <unordered_map>

namespace formats {
namespace {

/// One record as the three versions have it; `no_record` where one does not.
struct Lineage {
    std::size_t base = no_record;
    std::size_t ours = no_record;
    std::size_t theirs = no_record;
};

/// A field as it stands in one version of a record.
struct Sides {
    const Field* base;
    const Field* ours;
    const Field* theirs;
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

std::string parent_name(const RecordView& view, std::size_t record) {
    return parent_of(view, record) == no_record ? "(the top)" : view.records()[parent_of(view, record)].key;
}

/// What one side did to a record of the base, in words; empty when it did nothing.
std::string changes_to(const RecordView& base, const RecordView& side, const Matching& matching,
                       std::size_t record) {
    const std::size_t counterpart = matching.to_new[record];
    const std::vector<Field> before = base.fields(record);
    const std::vector<Field> after = side.fields(counterpart);
    std::vector<std::string> changes;
    for (const FieldVersions& field : line_up_fields({&before, &after})) {
        if (!same_field(field.in[0], field.in[1])) {
            const auto type = side.field_type(counterpart, field.name);
            changes.push_back(std::string(field.name) + "=" +
                              (field.in[1] != nullptr ? shown_value(*field.in[1], type) : "(not set)"));
        }
    }
    if (follow(matching.to_old, parent_of(side, counterpart)) != parent_of(base, record)) {
        changes.push_back("parent=" + parent_name(side, counterpart));
    }
    return changes.empty() ? "" : "changed: " + join(changes, ", ");
}

class Planner {
public:
    Planner(const RecordView& base, const RecordView& ours, const RecordView& theirs, Side winner)
        : base_(base), ours_(ours), theirs_(theirs), winner_(winner), to_ours_(match_records(base, ours)),
          to_theirs_(match_records(base, theirs)), merged_(theirs.records().size(), no_record) {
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
            if (lineage.ours < ours_.records().size()) {
                merge_fields(lineage);
                merge_parents(lineage);
            }
        }
        delete_what_they_deleted();
        return std::move(plan_);
    }

private:
    /// Also pairs what both sides added under one key.
    void pair_their_records() {
        std::unordered_map<std::string_view, std::size_t> our_additions;
        for (std::size_t record = 0; record < ours_.records().size(); ++record) {
            if (to_ours_.to_old[record] == no_record) {
                our_additions.emplace(ours_.records()[record].key, record);
            }
        }
        for (std::size_t record = 0; record < merged_.size(); ++record) {
            merged_[record] = follow(to_ours_.to_new, to_theirs_.to_old[record]);
            const auto twin = our_additions.find(theirs_.records()[record].key);
            if (to_theirs_.to_old[record] == no_record && twin != our_additions.end()) {
                merged_[record] = twin->second;
            }
        }
    }

    /// Records a conflict, and says whether their change is to be made.
    bool conflict(Conflict found) {
        plan_.conflicts.push_back(std::move(found));
        return winner_ == Side::theirs;
    }

    /// Brings in one of their records, and first those above it that we lack.
    std::size_t adopt(std::size_t record) {
        if (record != no_record && merged_[record] == no_record) {
            const std::size_t parent = adopt(parent_of(theirs_, record));
            plan_.changes.emplace_back(AdoptRecord{&theirs_, record, parent});
            merged_[record] = parents_.size();
            parents_.push_back(parent);
        }
        return follow(merged_, record);
    }

    [[nodiscard]] bool lacks_parent(std::size_t their_record) const {
        const std::size_t parent = parent_of(theirs_, their_record);
        return parent != no_record && merged_[parent] == no_record;
    }

    void consider_adopting(std::size_t record) {
        const std::string& key = theirs_.records()[record].key;
        if (const std::size_t original = to_theirs_.to_old[record]; original != no_record) {
            const std::string changes = changes_to(base_, theirs_, to_theirs_, original);
            if (changes.empty() || !conflict({.record = key, .ours = "deleted", .theirs = changes})) {
                return;
            }
        } else if (lacks_parent(record) && !conflict({.record = parent_name(theirs_, record),
                                                      .ours = "deleted",
                                                      .theirs = "has the new child " + key})) {
            return;
        }
        adopt(record);
    }

    void take_their_field(std::size_t record, std::string_view name, const Field* theirs) {
        if (theirs == nullptr) {
            plan_.changes.emplace_back(UnsetField{record, std::string(name)});
        } else {
            plan_.changes.emplace_back(SetField{record, std::string(name), theirs->value, theirs->spelling});
        }
    }

    bool merge_by_item(std::size_t record, std::string_view name, const Sides& field, const FieldType& type) {
        const bool holds_parts = type.is_list && type.kind == FieldType::Kind::opaque;
        if (!holds_parts && !type.merges_by_item) {
            return false;
        }
        const auto items = (holds_parts ? merge_parts : merge_items)(
            items_of(field.base), items_of(field.ours), items_of(field.theirs));
        if (items) {
            Value::List list;
            for (const std::string& item : *items) {
                list.push_back({item});
            }
            plan_.changes.emplace_back(SetField{record, std::string(name), {std::move(list)}, ""});
        }
        return items.has_value();
    }

    void merge_field(std::size_t record, std::string_view name, const Sides& field) {
        if (same_field(field.theirs, field.base) || same_field(field.theirs, field.ours)) {
            return;
        }
        if (same_field(field.ours, field.base)) {
            take_their_field(record, name, field.theirs);
            return;
        }
        const auto type = ours_.field_type(record, name);
        if (type && merge_by_item(record, name, field, *type)) {
            return;
        }
        const auto shown = [&](const Field* side) -> std::string {
            if (side != nullptr && side != field.base && field.base != nullptr && type &&
                type->describe_change != nullptr) {
                return type->describe_change(field.base->value, side->value);
            }
            return side != nullptr ? shown_value(*side, type) : "(not set)";
        };
        if (conflict({ours_.records()[record].key, std::string(name), shown(field.base), shown(field.ours),
                      shown(field.theirs)})) {
            take_their_field(record, name, field.theirs);
        }
    }

    void merge_fields(const Lineage& lineage) {
        const std::vector<Field> base = fields_of(base_, lineage.base);
        const std::vector<Field> ours = ours_.fields(lineage.ours);
        const std::vector<Field> theirs = theirs_.fields(lineage.theirs);
        for (const FieldVersions& field : line_up_fields({&base, &ours, &theirs})) {
            merge_field(lineage.ours, field.name, {field.in[0], field.in[1], field.in[2]});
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

    void merge_parents(const Lineage& lineage) {
        const std::size_t their_parent = parent_of(theirs_, lineage.theirs);
        const bool is_gone = lacks_parent(lineage.theirs);
        if (kept_parent(theirs_, to_theirs_, lineage.base, lineage.theirs) ||
            (!is_gone && follow(merged_, their_parent) == parents_[lineage.ours])) {
            return;
        }
        const bool makes_loop = is_above(lineage.ours, follow(merged_, their_parent));
        if (is_gone || makes_loop || !kept_parent(ours_, to_ours_, lineage.base, lineage.ours)) {
            const bool takes_theirs =
                conflict({ours_.records()[lineage.ours].key, "parent", "", parent_name(ours_, lineage.ours),
                          parent_name(theirs_, lineage.theirs)});
            if (!takes_theirs || makes_loop) {
                return;
            }
        }
        const std::size_t parent = adopt(their_parent);
        parents_[lineage.ours] = parent;
        plan_.changes.emplace_back(ReparentRecord{lineage.ours, parent});
    }

    void delete_what_they_deleted() {
        std::vector<bool> is_deleted(parents_.size());
        for (std::size_t original = 0; original < base_.records().size(); ++original) {
            const std::size_t record = to_ours_.to_new[original];
            if (record != no_record && to_theirs_.to_new[original] == no_record) {
                const std::string changes = changes_to(base_, ours_, to_ours_, original);
                is_deleted[record] =
                    changes.empty() ||
                    conflict({.record = ours_.records()[record].key, .ours = changes, .theirs = "deleted"});
            }
        }
        for (std::size_t record = 0; record < ours_.records().size(); ++record) {
            const std::size_t parent = parents_[record];
            if (is_deleted[record] || parent >= ours_.records().size() || !is_deleted[parent] ||
                conflict({.record = ours_.records()[parent].key,
                          .ours = "has the child " + ours_.records()[record].key,
                          .theirs = "deleted"})) {
                continue;
            }
            for (std::size_t above = parent; above != no_record; above = parents_[above]) {
                is_deleted[above] = false;
            }
        }
        for (std::size_t record = 0; record < ours_.records().size(); ++record) {
            if (is_deleted[record]) {
                plan_.changes.emplace_back(DeleteRecord{record});
            }
        }
    }

    const RecordView& base_;
    const RecordView& ours_;
    const RecordView& theirs_;
    Side winner_;
    Matching to_ours_;
    Matching to_theirs_;
    std::vector<std::size_t>
        merged_; ///< For each of their records, its number in ours with the adopted ones.
    std::vector<std::size_t> parents_; ///< In that numbering, as the plan has it so far.
    MergePlan plan_;
};

} // namespace

MergePlan plan_merge(const RecordView& base, const RecordView& ours, const RecordView& theirs, Side winner) {
    return Planner(base, ours, theirs, winner).run();
}

} // namespace formats
