#include "verbs/diff/renames.hpp"

#include "verbs/diff/differences.hpp"

#include <algorithm>
#include <map>

namespace formats {
namespace {

/// The unpaired records with only an id, by the paired one before them as `name_of` numbers it.
template <class NameOf>
std::map<std::size_t, std::vector<std::size_t>>
unpaired_by_place(const RecordView& view, const std::vector<std::size_t>& partners, NameOf name_of) {
    std::map<std::size_t, std::vector<std::size_t>> places;
    std::size_t before = no_record;
    for (std::size_t index = 0; index < partners.size(); ++index) {
        const Record& record = view.records()[index];
        if (partners[index] != no_record) {
            before = name_of(index);
        } else if (record.match_key.empty() && !record.id.empty()) {
            places[before].push_back(index);
        }
    }
    return places;
}

/// Three in four fields must be the same, of those that do not hold the old id.
bool is_renamed(const RecordView& old_view, std::size_t old_index, const RecordView& new_view,
                std::size_t new_index) {
    const Record& old_record = old_view.records()[old_index];
    if (old_record.kinds != new_view.records()[new_index].kinds ||
        old_record.id == new_view.records()[new_index].id) {
        return false;
    }
    const auto holds_id = [&](const Field* field) {
        return field != nullptr && to_string(field->value) == old_record.id;
    };
    const std::vector<Field> before = old_view.fields(old_index);
    const std::vector<Field> after = new_view.fields(new_index);
    std::size_t same = 0;
    std::size_t different = 0;
    for (const FieldVersions& field : line_up_fields({&before, &after})) {
        if (same_field(field.in[0], field.in[1])) {
            ++same;
        } else if (!holds_id(field.in[0]) && !holds_id(field.in[1])) {
            ++different;
        }
    }
    return same > 0 && same >= 3 * different;
}

} // namespace

void pair_renamed(const RecordView& old_view, const RecordView& new_view, Matching& matching) {
    constexpr std::ptrdiff_t most_tries = 4;
    const auto olds = unpaired_by_place(old_view, matching.to_new, [](std::size_t index) { return index; });
    const auto news = unpaired_by_place(new_view, matching.to_old,
                                        [&](std::size_t index) { return matching.to_old[index]; });
    for (const auto& [place, added] : news) {
        const auto gone = olds.find(place);
        if (gone == olds.end()) {
            continue;
        }
        auto next = added.begin();
        for (const std::size_t old_index : gone->second) {
            const auto end = next + std::min(most_tries, added.end() - next);
            const auto found = std::find_if(next, end, [&](std::size_t new_index) {
                return is_renamed(old_view, old_index, new_view, new_index);
            });
            if (found != end) {
                matching.to_new[old_index] = *found;
                matching.to_old[*found] = old_index;
                next = found + 1;
            }
        }
    }
}

} // namespace formats
