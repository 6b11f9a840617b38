#include "games/quake/group_numbers.hpp"

#include "games/quake/entity_view.hpp"

#include <algorithm>
#include <set>

namespace formats::quake {
namespace {

using TypeAndNumber = std::pair<std::string, std::string>;

TypeAndNumber group_number(const Level& level, std::size_t record) {
    return {std::string(level.value(record, "_tb_type")), std::string(level.value(record, "_tb_id"))};
}

std::int64_t highest_group_number(const Level& level) {
    constexpr std::int64_t largest = 1'000'000'000;
    std::int64_t highest = 0;
    for (std::size_t record = 0; record < level.records().size(); ++record) {
        highest = std::clamp(parse_integer(level.value(record, "_tb_id")).value_or(0), highest, largest);
    }
    return highest;
}

} // namespace

GroupNumbers::GroupNumbers(const Level& level, std::span<const Change> changes) {
    std::multiset<TypeAndNumber> taken;
    for (std::size_t record = 0; record < level.records().size(); ++record) {
        taken.insert(group_number(level, record));
    }
    for (const Change& change : changes) {
        if (const auto* deletion = std::get_if<DeleteRecord>(&change)) {
            taken.extract(group_number(level, deletion->record));
        }
    }
    std::int64_t last = 0;
    for (const Change& change : changes) {
        const auto* adoption = std::get_if<AdoptRecord>(&change);
        const auto* from = adoption != nullptr ? dynamic_cast<const EntityView*>(adoption->from) : nullptr;
        const TypeAndNumber wanted =
            from != nullptr ? group_number(from->level(), adoption->record) : TypeAndNumber{};
        if (from == nullptr || wanted.first.empty() || !taken.contains(wanted)) {
            continue;
        }
        if (new_numbers_.empty()) {
            last = std::max(highest_group_number(level), highest_group_number(from->level()));
        }
        new_numbers_.emplace(wanted, std::to_string(++last));
    }
}

std::optional<std::string> GroupNumbers::renumbered(const std::string& type,
                                                    const std::string& number) const {
    const auto found = new_numbers_.find({type, number});
    return found == new_numbers_.end() ? std::nullopt : std::optional(found->second);
}

} // namespace formats::quake
