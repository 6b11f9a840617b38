#include "base/text/sequences.hpp"

#include <algorithm>
#include <unordered_map>

namespace formats {
namespace {

using Items = std::span<const std::string_view>;

// Deeper stretches count as wholly changed, which bounds the work for any input.
constexpr int max_depth = 32;

struct Anchor {
    std::size_t from;
    std::size_t to;
};

/// Items that occur equally often on both sides, paired in turn; only the unique ones if there are any.
std::vector<Anchor> shared_items(Items from, Items to) {
    struct Uses {
        std::vector<std::size_t> in_to;
        std::size_t count_in_from = 0;
        std::size_t paired = 0;
    };
    std::unordered_map<std::string_view, Uses> uses;
    for (std::size_t i = 0; i < to.size(); ++i) {
        uses[to[i]].in_to.push_back(i);
    }
    for (const std::string_view item : from) {
        ++uses[item].count_in_from;
    }
    std::vector<Anchor> unique;
    std::vector<Anchor> repeated;
    for (std::size_t i = 0; i < from.size(); ++i) {
        Uses& use = uses[from[i]];
        if (use.count_in_from == use.in_to.size()) {
            (use.count_in_from == 1 ? unique : repeated).push_back({i, use.in_to[use.paired++]});
        }
    }
    return unique.empty() ? repeated : unique;
}

std::vector<Anchor> longest_rising_run(const std::vector<Anchor>& anchors) {
    std::vector<std::size_t> ends;
    std::vector<std::size_t> before(anchors.size(), no_item);
    for (std::size_t i = 0; i < anchors.size(); ++i) {
        const auto end =
            std::ranges::lower_bound(ends, anchors[i].to, {}, [&](std::size_t k) { return anchors[k].to; });
        before[i] = end == ends.begin() ? no_item : *(end - 1);
        if (end == ends.end()) {
            ends.push_back(i);
        } else {
            *end = i;
        }
    }
    std::vector<Anchor> run;
    for (std::size_t i = ends.empty() ? no_item : ends.back(); i != no_item; i = before[i]) {
        run.push_back(anchors[i]);
    }
    std::ranges::reverse(run);
    return run;
}

/// `places` goes with `from`, and `to_start` is where `to` begins in the whole.
void align_stretch(Items from, Items to, std::span<std::size_t> places, std::size_t to_start, int depth) {
    while (!from.empty() && !to.empty() && from.front() == to.front()) {
        places.front() = to_start++;
        from = from.subspan(1);
        to = to.subspan(1);
        places = places.subspan(1);
    }
    while (!from.empty() && !to.empty() && from.back() == to.back()) {
        from = from.first(from.size() - 1);
        to = to.first(to.size() - 1);
        places[from.size()] = to_start + to.size();
    }
    if (from.empty() || to.empty() || depth == max_depth) {
        return;
    }
    std::vector<Anchor> anchors = longest_rising_run(shared_items(from, to));
    if (anchors.empty()) {
        return;
    }
    for (const Anchor& anchor : anchors) {
        places[anchor.from] = to_start + anchor.to;
    }
    anchors.push_back({from.size(), to.size()});
    Anchor start{0, 0};
    for (const Anchor& end : anchors) {
        align_stretch(from.subspan(start.from, end.from - start.from),
                      to.subspan(start.to, end.to - start.to), places.subspan(start.from),
                      to_start + start.to, depth + 1);
        start = {end.from + 1, end.to + 1};
    }
}

} // namespace

std::vector<std::size_t> align(Items from, Items to) {
    std::vector<std::size_t> places(from.size(), no_item);
    align_stretch(from, to, places, 0, 0);
    return places;
}

std::optional<Items> Hunk::settled() const {
    if (std::ranges::equal(base, ours)) {
        return theirs;
    }
    if (std::ranges::equal(base, theirs) || std::ranges::equal(ours, theirs)) {
        return ours;
    }
    return std::nullopt;
}

std::vector<std::string_view> whole_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

std::vector<Hunk> three_way_hunks(Items base, Items ours, Items theirs) {
    std::vector<std::size_t> in_ours = align(base, ours);
    std::vector<std::size_t> in_theirs = align(base, theirs);
    in_ours.push_back(ours.size());
    in_theirs.push_back(theirs.size());
    std::vector<Hunk> hunks;
    std::size_t base_start = 0;
    std::size_t our_start = 0;
    std::size_t their_start = 0;
    for (std::size_t i = 0; i <= base.size(); ++i) {
        if (in_ours[i] == no_item || in_theirs[i] == no_item) {
            continue;
        }
        const Hunk changed{base.subspan(base_start, i - base_start),
                           ours.subspan(our_start, in_ours[i] - our_start),
                           theirs.subspan(their_start, in_theirs[i] - their_start)};
        if (!changed.base.empty() || !changed.ours.empty() || !changed.theirs.empty()) {
            hunks.push_back(changed);
        }
        if (i < base.size()) {
            hunks.push_back({base.subspan(i, 1), base.subspan(i, 1), base.subspan(i, 1)});
        }
        base_start = i + 1;
        our_start = in_ours[i] + 1;
        their_start = in_theirs[i] + 1;
    }
    return hunks;
}

} // namespace formats
