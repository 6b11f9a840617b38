#include "verbs/merge/parts.hpp"

#include "verbs/merge/lists.hpp"

#include <set>
#include <string_view>

namespace formats {
namespace {

using Parts = std::vector<std::string>;

/// Each part of `taken` takes out one equal part. The rest keep their order.
Parts parts_without(const Parts& parts, const Parts& taken) {
    std::multiset<std::string_view> to_take(taken.begin(), taken.end());
    Parts rest;
    for (const std::string& part : parts) {
        if (const auto found = to_take.find(part); found != to_take.end()) {
            to_take.erase(found);
        } else {
            rest.push_back(part);
        }
    }
    return rest;
}

} // namespace

std::optional<Parts> merge_parts(const Parts& base, const Parts& ours, const Parts& theirs) {
    const Parts we_added = parts_without(ours, base);
    const Parts they_added = parts_without(theirs, base);
    const Parts they_removed = parts_without(base, theirs);
    const Parts only_they_added = parts_without(they_added, we_added);
    const Parts only_they_removed = parts_without(they_removed, parts_without(base, ours));
    const bool added_the_same = only_they_added.empty() && we_added.size() == they_added.size();
    if (only_they_removed.size() != they_removed.size() && !added_the_same) {
        return std::nullopt;
    }
    Parts merged = parts_without(ours, only_they_removed);
    merged.insert(merged.end(), only_they_added.begin(), only_they_added.end());
    // A part that they changed stays in its place, where the order of both sides allows that.
    const auto in_order = merge_items(base, ours, theirs);
    const bool has_same_parts =
        in_order && in_order->size() == merged.size() && parts_without(merged, *in_order).empty();
    return has_same_parts ? *in_order : merged;
}

} // namespace formats
