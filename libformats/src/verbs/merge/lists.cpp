#include "verbs/merge/lists.hpp"

#include "base/sequences.hpp"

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

/// The side that a hunk takes when only one changed it, or both alike.
std::optional<Items> settle(const Hunk& hunk) {
    if (std::ranges::equal(hunk.base, hunk.ours)) {
        return hunk.theirs;
    }
    if (std::ranges::equal(hunk.base, hunk.theirs) || std::ranges::equal(hunk.ours, hunk.theirs)) {
        return hunk.ours;
    }
    return std::nullopt;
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

std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

std::string text_of(Items lines) {
    std::string text;
    for (const std::string_view line : lines) {
        text += line;
    }
    return text;
}

/// Neighbouring lines that the sides changed, each its own, do not clash.
std::vector<Hunk> line_by_line(const Hunk& hunk) {
    if (settle(hunk) || hunk.base.size() != hunk.ours.size() || hunk.base.size() != hunk.theirs.size()) {
        return {hunk};
    }
    std::vector<Hunk> lines;
    lines.reserve(hunk.base.size());
    for (std::size_t i = 0; i < hunk.base.size(); ++i) {
        lines.push_back({hunk.base.subspan(i, 1), hunk.ours.subspan(i, 1), hunk.theirs.subspan(i, 1)});
    }
    return lines;
}

} // namespace

std::optional<std::vector<std::string>> merge_items(const std::vector<std::string>& base,
                                                    const std::vector<std::string>& ours,
                                                    const std::vector<std::string>& theirs) {
    const std::vector<std::string_view> base_items(base.begin(), base.end());
    const std::vector<std::string_view> our_items(ours.begin(), ours.end());
    const std::vector<std::string_view> their_items(theirs.begin(), theirs.end());
    std::array counts{count_items(base_items), count_items(our_items), count_items(their_items)};
    const std::array orders{order_of_shared(base_items, counts), order_of_shared(our_items, counts),
                            order_of_shared(their_items, counts)};
    const auto order = settle({orders[0], orders[1], orders[2]});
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
        if (const auto settled = settle(hunk)) {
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

std::vector<Replacement> merge_lines(std::string_view base, std::string_view ours, std::string_view theirs) {
    const std::array lines{lines_of(base), lines_of(ours), lines_of(theirs)};
    std::vector<Replacement> changes;
    std::size_t offset = 0;
    for (const Hunk& stretch : three_way_hunks(lines[0], lines[1], lines[2])) {
        for (const Hunk& hunk : line_by_line(stretch)) {
            const std::size_t length = text_of(hunk.ours).size();
            if (const auto settled = settle(hunk); settled && !std::ranges::equal(*settled, hunk.ours)) {
                changes.push_back({offset, length, text_of(*settled)});
            }
            offset += length;
        }
    }
    return changes;
}

} // namespace formats
