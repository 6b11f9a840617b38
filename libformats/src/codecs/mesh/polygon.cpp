#include "codecs/mesh/polygon.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace formats::mesh {
namespace {

class Outline {
public:
    explicit Outline(std::span<const glm::vec3> polygon) : points_(polygon.begin(), polygon.end()) {
        const std::size_t count = points_.size();
        for (std::size_t i = 2; i < count; ++i) {
            normal_ += glm::cross(points_[i - 1] - points_[0], points_[i] - points_[0]);
        }
        for (std::size_t i = 0; i < count; ++i) {
            if (turn((i + count - 1) % count, i, (i + 1) % count) <= 0) {
                dents_.push_back(i);
            }
        }
    }

    /// Whether corner `b` can be cut off.
    [[nodiscard]] bool is_ear(std::size_t a, std::size_t b, std::size_t c) const {
        return turn(a, b, c) >= 0 && std::ranges::none_of(dents_, [&](std::size_t dent) {
                   return points_[dent] != points_[a] && points_[dent] != points_[c] &&
                          turn(a, b, dent) > 0 && turn(b, c, dent) > 0 && turn(c, a, dent) >= 0;
               });
    }

private:
    /// Positive when the three go round as the whole polygon does.
    [[nodiscard]] double turn(std::size_t a, std::size_t b, std::size_t c) const {
        return glm::dot(normal_, glm::cross(points_[b] - points_[a], points_[c] - points_[b]));
    }

    std::vector<glm::dvec3> points_;
    glm::dvec3 normal_{0};
    std::vector<std::size_t> dents_; ///< Only a corner that is not convex can lie inside an ear.
};

} // namespace

// One pass is enough, since cutting off an ear makes new ones only beside it.
std::vector<std::array<std::size_t, 3>> triangulate(std::span<const glm::vec3> polygon) {
    const Outline outline(polygon);
    std::vector<std::array<std::size_t, 3>> triangles;
    std::vector<std::size_t> uncut;
    for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
        while (uncut.size() >= 2 && outline.is_ear(uncut[uncut.size() - 2], uncut.back(), corner)) {
            triangles.push_back({uncut[uncut.size() - 2], uncut.back(), corner});
            uncut.pop_back();
        }
        uncut.push_back(corner);
    }
    for (std::size_t i = 2; i < uncut.size(); ++i) {
        triangles.push_back({uncut[0], uncut[i - 1], uncut[i]});
    }
    return triangles;
}

} // namespace formats::mesh
