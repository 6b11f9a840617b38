#include "verbs/merge/parts.hpp"

#include "verbs/merge/lists.hpp"

#include <algorithm>
#include <set>
#include <string_view>

namespace formats {
namespace {

using Parts = std::vector<std::string>;

bool take_one(std::multiset<std::string_view>& parts, std::string_view part) {
    return !parts.extract(part).empty();
}

/// Each part of `taken` takes out one equal part. The rest keep their order.
Parts parts_without(const Parts& parts, const Parts& taken) {
    std::multiset<std::string_view> to_take(taken.begin(), taken.end());
    Parts rest;
    for (const std::string& part : parts) {
        if (!take_one(to_take, part)) {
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
    using Views = std::vector<std::string_view>;
    // A part that they changed keeps its place, and their new ones go after ours.
    const auto successors =
        successors_in(Views(base.begin(), base.end()), Views(theirs.begin(), theirs.end()));
    std::multiset<std::string_view> to_remove(only_they_removed.begin(), only_they_removed.end());
    std::multiset<std::string_view> to_add(only_they_added.begin(), only_they_added.end());
    Parts merged;
    for (const std::string& part : ours) {
        if (!take_one(to_remove, part)) {
            merged.push_back(part);
        } else if (successors.contains(part) && take_one(to_add, successors.at(part))) {
            merged.emplace_back(successors.at(part));
        }
    }
    std::ranges::copy_if(only_they_added, std::back_inserter(merged),
                         [&](const std::string& part) { return take_one(to_add, part); });
    return merged;
}

} // namespace formats
