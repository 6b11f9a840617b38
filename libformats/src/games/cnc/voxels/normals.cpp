#include "games/cnc/voxels/normals.hpp"

#include "base/embedded.hpp"
#include "base/text/numbers.hpp"
#include "base/text/table_reader.hpp"
#include "games/cnc/voxels/model.hpp"
#include "games/cnc/voxels/solid.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace formats::cnc::voxels {
namespace {

/// How far round a voxel the slope is taken from, and the width of the bell curve over that.
constexpr int blur_radius = 3;
constexpr float spread = 1.5F;
/// The pull towards one open side, beside about 35 for a flat wall. It decides on thin plates,
/// whose two faces cancel out.
constexpr float open_side_pull = 1.5F;

using Tables = std::array<std::vector<glm::vec3>, last_normals_mode + 1>;

Tables read_tables() {
    Tables tables;
    TableReader table(embedded_file("voxel-normals.tsv"));
    table.next_row();
    while (table.next_row()) {
        const auto number = [&](std::size_t column) { return parse_float(table.cell(column)).value(); };
        tables.at(static_cast<std::size_t>(number(0))).emplace_back(number(2), number(3), number(4));
    }
    return tables;
}

struct Neighbour {
    std::ptrdiff_t step;
    glm::vec3 pull;
};

std::vector<Neighbour> neighbourhood(const Solid& solid) {
    constexpr int width = 2 * blur_radius + 1;
    std::vector<Neighbour> neighbours;
    for (int i = 0; i < width * width * width; ++i) {
        const glm::ivec3 offset = glm::ivec3(i / width % width, i / width / width, i % width) - blur_radius;
        const glm::vec3 direction(offset);
        const float squared = glm::dot(direction, direction);
        if (squared <= blur_radius * (blur_radius + 1)) {
            neighbours.push_back({offset.x * solid.stride(0) + offset.y * solid.stride(1) + offset.z,
                                  direction * std::exp(-squared / (2 * spread * spread))});
        }
    }
    return neighbours;
}

/// The open side that the player is likeliest to see: the top, else one that faces away from the middle.
glm::vec3 best_open_side(unsigned sides, glm::vec3 from_middle) {
    const glm::vec3 wanted(from_middle.x, from_middle.y, voxel::max_grid_size);
    std::optional<glm::vec3> best;
    for (int side = 0; side < side_count; ++side) {
        glm::vec3 direction(0);
        direction[side / 2] = side % 2 == 0 ? -1 : 1;
        if ((sides >> side & 1) != 0 && (!best || glm::dot(direction, wanted) > glm::dot(*best, wanted))) {
            best = direction;
        }
    }
    return best.value_or(glm::vec3(0, 0, 1));
}

std::uint8_t nearest_normal(const std::vector<glm::vec3>& table, glm::vec3 direction) {
    const auto nearest =
        std::ranges::max_element(table, {}, [&](glm::vec3 normal) { return glm::dot(normal, direction); });
    return static_cast<std::uint8_t>(nearest - table.begin());
}

} // namespace

const std::vector<glm::vec3>& normal_table(std::uint8_t mode) {
    static const Tables tables = read_tables();
    return tables[mode < tables.size() ? mode : 0];
}

void compute_normals(voxel::VxlSection& section, std::uint8_t mode) {
    const std::vector<glm::vec3>& table = normal_table(mode);
    const Solid solid(section, blur_radius);
    const std::vector<Neighbour> neighbours = neighbourhood(solid);
    const glm::vec3 middle = (to_vector(section.size) - 1.0F) / 2.0F;
    const std::uint8_t upward = nearest_normal(table, {0, 0, 1});
    section.normals_mode = mode;
    for (voxel::Voxel& voxel : section.voxels) {
        const std::ptrdiff_t index = solid.index(voxel.cell);
        const unsigned sides = solid.open_sides(index);
        if (sides == 0) {
            voxel.normal = upward;
            continue;
        }
        glm::vec3 outward = open_side_pull * best_open_side(sides, to_vector(voxel.cell) - middle);
        for (const Neighbour& neighbour : neighbours) {
            if (solid.is_outside(index + neighbour.step)) {
                outward += neighbour.pull;
            }
        }
        voxel.normal = nearest_normal(table, outward);
    }
}

} // namespace formats::cnc::voxels
