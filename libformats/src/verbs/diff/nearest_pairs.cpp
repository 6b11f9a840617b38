#include "verbs/diff/nearest_pairs.hpp"

#include "base/geometry.hpp"

#include <algorithm>
#include <span>
#include <tuple>

namespace formats {
namespace {

constexpr double rounding = 0.1;
constexpr int most_rounds = 8;
// Bounds one search, which a far or very crowded query could otherwise spread over the whole tree.
constexpr int most_visits = 256;

struct Point {
    Vec3 position;
    std::size_t index;
};

struct Candidate {
    double distance = 0;
    std::size_t a = 0;
    std::optional<std::size_t> b;
    int visits = 0;
};

/// A k-d tree in place: the middle point splits the rest along the axis of its depth.
void build_tree(std::span<Point> points, std::size_t axis) {
    if (points.size() < 2) {
        return;
    }
    const std::size_t middle = points.size() / 2;
    std::nth_element(points.begin(), points.begin() + static_cast<std::ptrdiff_t>(middle), points.end(),
                     [&](const Point& x, const Point& y) {
                         return std::tie(x.position[axis], x.index) < std::tie(y.position[axis], y.index);
                     });
    build_tree(points.first(middle), (axis + 1) % 3);
    build_tree(points.subspan(middle + 1), (axis + 1) % 3);
}

void search_tree(std::span<const Point> points, std::size_t axis, const Vec3& from, Candidate& best) {
    if (points.empty() || ++best.visits > most_visits) {
        return;
    }
    const std::size_t middle = points.size() / 2;
    const double distance = distance_between(from, points[middle].position);
    if (distance < best.distance) {
        best.distance = distance;
        best.b = points[middle].index;
    }
    const double beyond = from[axis] - points[middle].position[axis];
    const auto low = points.first(middle);
    const auto high = points.subspan(middle + 1);
    search_tree(beyond < 0 ? low : high, (axis + 1) % 3, from, best);
    if (std::abs(beyond) < best.distance) {
        search_tree(beyond < 0 ? high : low, (axis + 1) % 3, from, best);
    }
}

std::vector<Point> free_points(const std::vector<Vec3>& positions, const std::vector<bool>& is_paired) {
    std::vector<Point> points;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        if (!is_paired[i] && std::isfinite(distance_between(positions[i], {}))) {
            points.push_back({positions[i], i});
        }
    }
    return points;
}

/// Adds the nearest pairs among the points that `pairs` leaves free.
std::vector<IndexPair> with_nearest(std::vector<IndexPair> pairs, const std::vector<Vec3>& a,
                                    const std::vector<Vec3>& b, double reach) {
    std::vector<bool> is_a_paired(a.size());
    std::vector<bool> is_b_paired(b.size());
    for (const auto& [in_a, in_b] : pairs) {
        is_a_paired[in_a] = true;
        is_b_paired[in_b] = true;
    }
    for (int round = 0; round < most_rounds; ++round) {
        std::vector<Point> tree = free_points(b, is_b_paired);
        build_tree(tree, 0);
        std::vector<Candidate> candidates;
        for (const Point& point : free_points(a, is_a_paired)) {
            Candidate best{.distance = reach, .a = point.index};
            search_tree(tree, 0, point.position, best);
            if (best.b) {
                candidates.push_back(best);
            }
        }
        if (candidates.empty()) {
            break;
        }
        std::ranges::stable_sort(candidates, {}, &Candidate::distance);
        for (const Candidate& candidate : candidates) {
            if (!is_b_paired[*candidate.b]) {
                is_a_paired[candidate.a] = true;
                is_b_paired[*candidate.b] = true;
                pairs.emplace_back(candidate.a, *candidate.b);
            }
        }
    }
    return pairs;
}

std::vector<IndexPair> pairs_at_offset(std::vector<Vec3> a, const std::vector<Vec3>& b, const Vec3& offset) {
    for (Vec3& point : a) {
        point = {point[0] + offset[0], point[1] + offset[1], point[2] + offset[2]};
    }
    return nearest_pairs(a, b, rounding);
}

/// Only their order tells apart points that are in one place.
std::vector<IndexPair> pairs_in_step(const std::vector<Vec3>& a, const std::vector<Vec3>& b) {
    std::vector<IndexPair> pairs;
    for (std::size_t i = 0; i < a.size() && a.size() == b.size(); ++i) {
        if (!(distance_between(offset_between(a[i], b[i]), offset_between(a[0], b[0])) < rounding)) {
            return {};
        }
        pairs.emplace_back(i, i);
    }
    return pairs;
}

} // namespace

std::vector<IndexPair> nearest_pairs(const std::vector<Vec3>& a, const std::vector<Vec3>& b, double reach) {
    return with_nearest({}, a, b, reach);
}

std::vector<IndexPair> pairs_after_move(const std::vector<Vec3>& a, const std::vector<Vec3>& b,
                                        double reach) {
    constexpr std::size_t fewest_in_row = 3;
    const std::size_t most = std::min(a.size(), b.size());
    if (auto pairs = pairs_in_step(a, b); pairs.size() > 1) {
        return pairs;
    }
    std::vector<IndexPair> nearest = nearest_pairs(a, b, reach);
    if (most < 2) {
        return nearest;
    }
    std::vector<Vec3> offsets{offset_between(std::ranges::min(a), std::ranges::min(b)),
                              offset_between(std::ranges::max(a), std::ranges::max(b)),
                              offset_between(a.front(), b.front()), offset_between(a.back(), b.back())};
    if (!nearest.empty()) {
        offsets.insert(offsets.begin(), offset_between(a[nearest.front().first], b[nearest.front().second]));
    }
    std::vector<IndexPair> best;
    for (std::size_t i = 0; i < offsets.size() && best.size() < most; ++i) {
        if (auto pairs = pairs_at_offset(a, b, offsets[i]); pairs.size() > best.size()) {
            best = std::move(pairs);
        }
    }
    const bool did_most_move = best.size() == std::max(a.size(), b.size()) ||
                               (best.size() >= fewest_in_row && 2 * best.size() > most);
    return did_most_move ? with_nearest(std::move(best), a, b, reach) : nearest;
}

} // namespace formats
