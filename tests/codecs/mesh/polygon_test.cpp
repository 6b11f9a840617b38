#include "codecs/mesh/polygon.hpp"
#include "support/catch.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <random>

using namespace formats;

namespace {

/// Triangles that stray outside, or lie on each other, make this more than the polygon's area.
float covered_area(const std::vector<glm::vec3>& polygon) {
    float area = 0;
    for (const auto& [a, b, c] : mesh::triangulate(polygon)) {
        area += glm::length(glm::cross(polygon[b] - polygon[a], polygon[c] - polygon[a])) / 2;
    }
    return area;
}

/// From every corner, and both ways round.
void check_cover(std::vector<glm::vec3> polygon, float area) {
    for (std::size_t start = 0; start < 2 * polygon.size(); ++start) {
        if (start == polygon.size()) {
            std::ranges::reverse(polygon);
        }
        std::ranges::rotate(polygon, polygon.begin() + 1);
        REQUIRE(mesh::triangulate(polygon).size() == polygon.size() - 2);
        REQUIRE(covered_area(polygon) == Approx(area));
    }
}

} // namespace

TEST_CASE("an arrowhead is cut along its long diagonal", "[voxel]") {
    check_cover({{0, 9, 0}, {-1, -1, 0}, {0, 0, 0}, {1, -1, 0}}, 9);
}

TEST_CASE("a face with a slit to a hole keeps the hole", "[voxel]") {
    check_cover({{0, 0, 0},
                 {3, 0, 0},
                 {3, 3, 0},
                 {0, 3, 0},
                 {0, 0, 0},
                 {1, 1, 0},
                 {1, 2, 0},
                 {2, 2, 0},
                 {2, 1, 0},
                 {1, 1, 0}},
                9 - 1);
}

TEST_CASE("a random skyline is covered exactly", "[voxel]") {
    std::mt19937 random(5);
    for (int round = 0; round < 100; ++round) {
        // Equal neighbours give corners that lie in line, and on each other.
        std::vector<glm::vec3> skyline{{-40, 7, 8}, {-40, 7, 0}};
        float area = 0;
        for (int column = 0; column < 8; ++column) {
            const auto height = static_cast<float>(1 + random() % 4);
            skyline.emplace_back(height - 40, 7, column);
            skyline.emplace_back(height - 40, 7, column + 1);
            area += height;
        }
        check_cover(skyline, area);
    }
}

TEST_CASE("faces with no inside give what triangles they can", "[voxel]") {
    CHECK(mesh::triangulate({}).empty());
    CHECK(mesh::triangulate(std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 0}}).empty());
    CHECK(mesh::triangulate(std::vector<glm::vec3>{{0, 0, 0}, {1, 1, 0}, {1, 0, 0}, {0, 1, 0}}).size() == 2);
}
