#include "verbs/merge/fields.hpp"

#include "base/text/text.hpp"
#include "verbs/merge/lists.hpp"
#include "verbs/merge/parts.hpp"
#include "verbs/select/field_values.hpp"

#include <algorithm>
#include <set>

namespace formats {
namespace {

/// `triggerTarget` for `triggerTarget2`; nothing for a name with no number.
std::optional<std::string_view> series_of(std::string_view name) {
    const std::size_t length = name.find_last_not_of("0123456789") + 1;
    return length < name.size() ? std::optional(name.substr(0, length)) : std::nullopt;
}

/// When each side takes another entry out of a numbered series and closes the gap, they seem to agree on
/// all that follows the later one, and one deletion would be lost. These are the fields that give it away:
/// both dropped the same number, and the sides differ in a value that came from another number.
std::set<std::string_view> shifted_apart(const std::vector<FieldVersions>& fields) {
    std::set<std::string_view> shortened;
    for (const FieldVersions& field : fields) {
        if (const auto series = series_of(field.name);
            series && field.in[1] == nullptr && field.in[2] == nullptr) {
            shortened.insert(*series);
        }
    }
    std::set<std::string_view> names;
    for (std::size_t i = 0; i < fields.size() && !shortened.empty(); ++i) {
        const auto series = series_of(fields[i].name);
        const auto [base, ours, theirs] = fields[i].in;
        if (!series || !shortened.contains(*series) || same_field(ours, theirs)) {
            continue;
        }
        const Field* changed = same_field(ours, base) ? theirs : ours;
        const auto gave_value = [&](const FieldVersions& later) {
            return changed != nullptr && series_of(later.name) == series && same_field(later.in[0], changed);
        };
        if (std::ranges::any_of(std::span(fields).subspan(i + 1), gave_value)) {
            names.insert(fields[i].name);
        }
    }
    return names;
}

std::optional<Value> merged_list(const FieldVersions& field, const FieldType& type) {
    const bool holds_parts = type.is_list && type.kind == FieldType::Kind::opaque;
    if (!holds_parts && !type.merges_by_item) {
        return std::nullopt;
    }
    const auto items = (holds_parts ? merge_parts : merge_items)(items_of(field.in[0]), items_of(field.in[1]),
                                                                 items_of(field.in[2]));
    if (!items) {
        return std::nullopt;
    }
    Value::List list;
    for (const std::string& item : *items) {
        list.push_back({item});
    }
    return Value{std::move(list)};
}

/// A long list is shown from where the versions first differ.
std::string items_from_first_difference(const FieldVersions& field, const Field* side) {
    std::vector<std::string> items = items_of(side);
    const std::vector<std::string> base = items_of(field.in[0]);
    auto shared = std::ssize(base);
    for (const Field* other : {field.in[1], field.in[2]}) {
        shared = std::min(shared, std::ranges::mismatch(base, items_of(other)).in1 - base.begin());
    }
    items.erase(items.begin(), items.begin() + shared);
    return (shared > 0 ? "... " : "") + join(items, " | ");
}

std::string shown_in_conflict(const FieldVersions& field, const Field* side,
                              const std::optional<FieldType>& type) {
    if (side == nullptr) {
        return "(not set)";
    }
    if (type && type->merges_by_item) {
        return items_from_first_difference(field, side);
    }
    const Field* base = field.in[0];
    const bool is_described = type && type->describe_change != nullptr && base != nullptr && side != base;
    return is_described ? type->describe_change(base->value, side->value) : shown_value(*side, type);
}

Change taking_theirs(std::size_t record, const FieldVersions& field) {
    const Field* theirs = field.in[2];
    if (theirs == nullptr) {
        return UnsetField{record, std::string(field.name)};
    }
    return SetField{record, std::string(field.name), theirs->value, theirs->spelling};
}

} // namespace

void merge_fields(const RecordSides& sides, const Referee& referee, MergePlan& plan) {
    const std::vector<Field> our_fields = sides.ours.fields(sides.record);
    const std::vector<FieldVersions> fields = line_up_fields({&sides.base, &our_fields, &sides.theirs});
    const std::set<std::string_view> shifted = shifted_apart(fields);
    for (const FieldVersions& field : fields) {
        const auto [base, ours, theirs] = field.in;
        const bool is_shifted = shifted.contains(field.name);
        if (!is_shifted && (same_field(theirs, base) || same_field(theirs, ours))) {
            continue;
        }
        if (!is_shifted && same_field(ours, base)) {
            plan.changes.push_back(taking_theirs(sides.record, field));
            continue;
        }
        const auto type = sides.ours.field_type(sides.record, field.name);
        if (auto list = type ? merged_list(field, *type) : std::nullopt) {
            plan.changes.emplace_back(SetField{sides.record, std::string(field.name), std::move(*list), ""});
            continue;
        }
        plan.conflicts.push_back({sides.ours.records()[sides.record].key, std::string(field.name),
                                  shown_in_conflict(field, base, type), shown_in_conflict(field, ours, type),
                                  shown_in_conflict(field, theirs, type)});
        if (referee(plan.conflicts.back()) == Side::theirs) {
            plan.changes.push_back(taking_theirs(sides.record, field));
        }
    }
}

} // namespace formats
