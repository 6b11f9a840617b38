#include "verbs/merge/lists.hpp"

#include "base/text/sequences.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace formats {
namespace {

using Items = std::span<const std::string_view>;
using Counts = std::map<std::string_view, std::ptrdiff_t>;

Counts count_items(Items items) {
    Counts counts;
    for (const std::string_view item : items) {
        ++counts[item];
    }
    return counts;
}

/// The items that all three versions have, in this version's order.
std::vector<std::string_view> order_of_shared(Items version, const std::array<Counts, 3>& counts) {
    std::vector<std::string_view> order(version.begin(), version.end());
    std::erase_if(order, [&](std::string_view item) {
        return std::ranges::any_of(
            counts, [&](const Counts& each) { return !each.contains(item) || each.at(item) != 1; });
    });
    return order;
}

/// How often an item should be in the result: both sides' changes, where those differ.
std::ptrdiff_t wanted_count(std::string_view item, std::array<Counts, 3>& counts) {
    const std::ptrdiff_t ours = counts[1][item];
    const std::ptrdiff_t theirs = counts[2][item];
    return ours == theirs ? ours : ours + theirs - counts[0][item];
}

/// Makes each side's replacements in the other two versions too, so that the item keeps its place and
/// its number in the game. False when both sides replaced one item differently.
bool share_replacements(std::array<std::vector<std::string_view>, 3>& versions) {
    const std::array successors{successors_in(versions[0], versions[1]),
                                successors_in(versions[0], versions[2])};
    const std::array counts{count_items(versions[1]), count_items(versions[2])};
    Successors shared;
    for (std::size_t side = 0; side < 2; ++side) {
        for (const auto& [gone, successor] : successors[side]) {
            const Counts& other = counts[1 - side];
            if (successors[1 - side].contains(gone) && !other.contains(successor)) {
                return false;
            }
            if (other.contains(gone) && !other.contains(successor)) {
                shared.emplace(gone, successor);
            }
        }
    }
    for (std::vector<std::string_view>& items : versions) {
        for (std::string_view& item : items) {
            item = shared.contains(item) ? shared.at(item) : item;
        }
    }
    return true;
}

} // namespace

Successors successors_in(Items base, Items side) {
    const Counts in_base = count_items(base);
    const Counts in_side = count_items(side);
    Successors successors;
    for (const Hunk& hunk : three_way_hunks(base, base, side)) {
        for (std::size_t i = 0; i < std::min(hunk.base.size(), hunk.theirs.size()); ++i) {
            if (!in_side.contains(hunk.base[i]) && in_base.at(hunk.base[i]) == 1 &&
                !in_base.contains(hunk.theirs[i])) {
                successors.emplace(hunk.base[i], hunk.theirs[i]);
            }
        }
    }
    return successors;
}

std::optional<std::vector<std::string>> merge_items(const std::vector<std::string>& base,
                                                    const std::vector<std::string>& ours,
                                                    const std::vector<std::string>& theirs) {
    std::array<std::vector<std::string_view>, 3> versions{
        {{base.begin(), base.end()}, {ours.begin(), ours.end()}, {theirs.begin(), theirs.end()}}};
    if (!share_replacements(versions)) {
        return std::nullopt;
    }
    const auto& [base_items, our_items, their_items] = versions;
    std::array counts{count_items(base_items), count_items(our_items), count_items(their_items)};
    const std::array orders{order_of_shared(base_items, counts), order_of_shared(our_items, counts),
                            order_of_shared(their_items, counts)};
    const auto order = Hunk{orders[0], orders[1], orders[2]}.settled();
    if (!order) {
        return std::nullopt;
    }
    // Where both changed a stretch, the side that changed the order goes first, so that its order holds.
    const bool are_theirs_first = orders[2] != orders[1] && orders[0] == orders[1];
    std::vector<std::string_view> merged;
    Counts taken;
    const auto take = [&](Items items) {
        for (const std::string_view item : items) {
            if (taken[item] < wanted_count(item, counts)) {
                ++taken[item];
                merged.push_back(item);
            }
        }
    };
    for (const Hunk& hunk : three_way_hunks(base_items, our_items, their_items)) {
        if (const auto settled = hunk.settled()) {
            take(*settled);
            continue;
        }
        take(are_theirs_first ? hunk.theirs : hunk.ours);
        const Counts in_base = count_items(hunk.base);
        for (const std::string_view& item : are_theirs_first ? hunk.ours : hunk.theirs) {
            take(in_base.contains(item) ? Items{} : Items{&item, 1});
        }
    }
    take(our_items);
    take(their_items);
    if (!std::ranges::equal(order_of_shared(merged, counts), *order)) {
        return std::nullopt;
    }
    return std::vector<std::string>(merged.begin(), merged.end());
}

} // namespace formats
