#include "games/cnc/voxels/export/surface.hpp"

#include "games/cnc/voxels/model.hpp"
#include "games/cnc/voxels/solid.hpp"

#include <glm/matrix.hpp>

#include <bit>

namespace formats::cnc::voxels {
namespace {

class Mesher {
public:
    Mesher(const voxel::VxlSection& section, const glm::mat4& grid_to_node)
        : solid_(section), matrix_(grid_to_node), is_mirrored_(glm::determinant(grid_to_node) < 0),
          cells_(solid_.cell_count()), vertex_numbers_(solid_.cell_count()) {
        for (const voxel::Voxel& voxel : section.voxels) {
            const std::ptrdiff_t index = solid_.index(voxel.cell);
            cells_[index] = {voxel.colour, solid_.open_sides(index)};
        }
        for (const voxel::Voxel& voxel : section.voxels) {
            const std::uint8_t& pending = cells_[solid_.index(voxel.cell)].pending;
            while (pending != 0) {
                add_rectangle(voxel, std::countr_zero(pending));
            }
        }
    }

    mesh::Node node;

private:
    struct Cell {
        std::uint8_t colour = 0;
        std::uint8_t pending = 0; ///< Open sides that are in no rectangle yet.
    };

    /// How many cells in a row, up to `limit`, have this colour and side to offer.
    [[nodiscard]] int run_length(std::ptrdiff_t index, std::ptrdiff_t step, Cell wanted, int limit) const {
        int length = 0;
        for (; length < limit; ++length, index += step) {
            if (cells_[index].colour != wanted.colour || (cells_[index].pending & wanted.pending) == 0) {
                break;
            }
        }
        return length;
    }

    /// Grows a rectangle from the voxel's side, first along one axis and then along the other.
    void add_rectangle(const voxel::Voxel& voxel, int side) {
        const int u = (side / 2 + 1) % 3;
        const int v = (side / 2 + 2) % 3;
        const Cell wanted{voxel.colour, static_cast<std::uint8_t>(1U << side)};
        const std::ptrdiff_t first = solid_.index(voxel.cell);
        const int width = run_length(first, solid_.stride(u), wanted, voxel::max_grid_size);
        int height = 0;
        for (std::ptrdiff_t row = first; run_length(row, solid_.stride(u), wanted, width) == width;
             row += solid_.stride(v), ++height) {
            for (int i = 0; i < width; ++i) {
                cells_[row + i * solid_.stride(u)].pending ^= wanted.pending;
            }
        }
        const auto corner = [&](int along_u, int along_v) {
            voxel::Cell cell = voxel.cell;
            cell[side / 2] = static_cast<std::uint8_t>(cell[side / 2] + side % 2);
            cell[u] = static_cast<std::uint8_t>(cell[u] + along_u);
            cell[v] = static_cast<std::uint8_t>(cell[v] + along_v);
            return vertex_at(cell);
        };
        mesh::Quad quad{{corner(0, 0), corner(width, 0), corner(width, height), corner(0, height)},
                        voxel.colour};
        if ((side % 2 == 0) != is_mirrored_) {
            std::swap(quad.corners[1], quad.corners[3]);
        }
        node.quads.push_back(quad);
    }

    std::uint32_t vertex_at(voxel::Cell corner) {
        std::uint32_t& number = vertex_numbers_[solid_.index(corner)];
        if (number == 0) {
            node.vertices.emplace_back(matrix_ * glm::vec4(to_vector(corner), 1));
            number = static_cast<std::uint32_t>(node.vertices.size());
        }
        return number - 1;
    }

    Solid solid_;
    glm::mat4 matrix_;
    bool is_mirrored_;
    std::vector<Cell> cells_;
    std::vector<std::uint32_t> vertex_numbers_; ///< From 1, at the cell whose lowest corner it is.
};

} // namespace

mesh::Node surface_of(const voxel::VxlSection& section, const glm::mat4& grid_to_node) {
    return Mesher(section, grid_to_node).node;
}

} // namespace formats::cnc::voxels
