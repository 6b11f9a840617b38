#include "verbs/merge/arrangements.hpp"

#include "base/text/text.hpp"
#include "verbs/merge/lists.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace formats {
namespace {

std::vector<std::string> items_in(const Arrangements& all, const Arrangements::key_type& name) {
    return all.contains(name) ? all.at(name).items : std::vector<std::string>{};
}

} // namespace

WantedArrangements::WantedArrangements(const RecordView& base, const RecordView& ours,
                                       const RecordView& theirs)
    : base_(base.arrangements()), ours_(ours.arrangements()), theirs_(theirs.arrangements()) {}

bool WantedArrangements::is_met(const Name& name, const Arrangement& found) const {
    if (found.kind != Arrangement::Kind::order) {
        return base_.contains(name) ? ours_.contains(name) && theirs_.contains(name)
                                    : ours_.contains(name) || theirs_.contains(name);
    }
    const auto order = merge_items(items_in(base_, name), items_in(ours_, name), items_in(theirs_, name));
    // Where the sides' names clash, the records or fields have had their conflict.
    return order ? same_order(*order, found.items)
                 : same_order(items_in(ours_, name), items_in(theirs_, name));
}

std::vector<WantedArrangements::Name> WantedArrangements::missed_by(const Arrangements& result) const {
    std::vector<Name> missed;
    for (const auto& [name, found] : result) {
        if (!is_met(name, found)) {
            missed.push_back(name);
        }
    }
    return missed;
}

std::vector<Conflict> WantedArrangements::conflicts_in(const RecordView& result) const {
    const Arrangements found = result.arrangements();
    std::vector<Conflict> conflicts;
    for (const Name& name : missed_by(found)) {
        const auto shown = [&](const Arrangements& side) {
            return side.contains(name) ? join(side.at(name).items, ", ") : "(sound)";
        };
        if (found.at(name).kind == Arrangement::Kind::repeat) {
            continue;
        }
        Conflict& conflict = conflicts.emplace_back(
            Conflict{name.first, name.second, shown(base_), shown(ours_), shown(theirs_)});
        if (conflict.ours == conflict.theirs) {
            conflict.theirs += ", but with both sides' changes it " + shown(found);
        }
    }
    return conflicts;
}

bool WantedArrangements::is_no_worse(const RecordView& changed, const RecordView& result) const {
    return std::ranges::includes(missed_by(result.arrangements()), missed_by(changed.arrangements()));
}

std::vector<std::string> WantedArrangements::left_out_of(const RecordView& result) const {
    const Arrangements found = result.arrangements();
    std::vector<std::string> left_out;
    for (const auto& [whose, side] : {std::pair("our", &ours_), std::pair("their", &theirs_)}) {
        for (const auto& [name, each] : *side) {
            if (each.kind == Arrangement::Kind::fault && !base_.contains(name) && !found.contains(name)) {
                left_out.push_back(
                    printable(fmt::format("{}: in {} version {} {}, but not in the merge", name.first, whose,
                                          name.second, each.items.front())));
            }
        }
    }
    return left_out;
}

} // namespace formats
