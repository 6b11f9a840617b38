#include "base/io/bytes.hpp"
#include "codecs/quake/bsp.hpp"

#include <algorithm>

namespace formats::quake {
namespace {

constexpr std::size_t max_tree_depth = 1024;

/// A lump of equal records.
struct Table {
    const Source& bsp;
    Lump lump;
    std::size_t record_size;
    std::string_view noun;

    [[nodiscard]] std::int64_t size() const { return static_cast<std::int64_t>(lump.length / record_size); }

    void require(std::int64_t index) const {
        if (index < 0 || index >= size()) {
            throw Error(binary_place(bsp.path, lump.offset),
                        fmt::format("expected a {} number below {}, found {}", noun, size(), index));
        }
    }

    [[nodiscard]] std::string_view at(std::int64_t index) const {
        require(index);
        return bsp.bytes.substr(lump.offset + static_cast<std::size_t>(index) * record_size, record_size);
    }
};

/// The nodes, which points collide with, and after them the clip nodes, as one list.
struct HullReader {
    bool is_wide;
    Table planes;
    Table nodes;
    Table clip_nodes;
    Table leaves;

    /// Large maps use the 16-bit numbers up to the table's size as unsigned.
    [[nodiscard]] std::int64_t child(const Table& table, std::string_view node, std::size_t side) const {
        if (is_wide) {
            return load<std::int32_t>(node, 4 + 4 * side);
        }
        const std::int64_t number = load<std::uint16_t>(node, 4 + 2 * side);
        return number < table.size() ? number : number - 0x10000;
    }

    [[nodiscard]] std::int32_t link(const Table& table, std::int64_t number) const {
        const bool is_clip = &table == &clip_nodes;
        if (number >= 0) {
            table.require(number);
            return static_cast<std::int32_t>(number + (is_clip ? nodes.size() : 0));
        }
        const std::int64_t contents = is_clip ? number : load<std::int32_t>(leaves.at(-1 - number));
        return contents == solid_leaf ? solid_leaf : open_leaf;
    }

    void add_nodes(const Table& table, std::vector<HullNode>& to) const {
        for (std::int64_t i = 0; i < table.size(); ++i) {
            const std::string_view node = table.at(i);
            const std::string_view plane = planes.at(load<std::int32_t>(node));
            to.push_back({{load<Vector>(plane), load<float>(plane, sizeof(Vector))},
                          {link(table, child(table, node, 0)), link(table, child(table, node, 1))}});
        }
    }

    [[nodiscard]] BspModel model(std::string_view record) const {
        const auto roots = load<std::array<std::int32_t, 3>>(record, 3 * sizeof(Vector));
        const auto clip_root = [&](std::int32_t root) {
            return root < clip_nodes.size() ? link(clip_nodes, root) : no_hull;
        };
        return {load<Vector>(record),
                load<Vector>(record, sizeof(Vector)),
                {link(nodes, roots[0]), clip_root(roots[1]), clip_root(roots[2])}};
    }
};

/// The height of a tree; above the limit for one that is too deep or leads back into itself.
std::size_t height(const Hulls& hulls, std::int32_t node, std::size_t depth,
                   std::vector<std::size_t>& known) {
    if (node < 0) {
        return 0;
    }
    if (known[node] == 0) {
        known[node] = max_tree_depth + 1;
        if (depth < max_tree_depth) {
            const auto [front, back] = hulls.nodes[node].children;
            known[node] =
                1 + std::max(height(hulls, front, depth + 1, known), height(hulls, back, depth + 1, known));
        }
    }
    return known[node];
}

} // namespace

Hulls read_hulls(const Source& bsp) {
    const std::array<Lump, lump_count> lumps = read_lumps(bsp);
    const std::string_view version = bsp_version(bsp.bytes).value_or("");
    if (version == "30") {
        throw Error(binary_place(bsp.path, 0), "expected Quake's collision hulls, found a Half-Life BSP");
    }
    const bool is_wide = version != "29";
    const std::size_t wide_size = version == "BSP2" ? 44 : 32;
    const HullReader reader{.is_wide = is_wide,
                            .planes = {bsp, lumps[1], 20, "plane"},
                            .nodes = {bsp, lumps[5], is_wide ? wide_size : 24, "node"},
                            .clip_nodes = {bsp, lumps[9], is_wide ? 12U : 8U, "clip node"},
                            .leaves = {bsp, lumps[10], is_wide ? wide_size : 28, "leaf"}};
    Hulls hulls;
    reader.add_nodes(reader.nodes, hulls.nodes);
    reader.add_nodes(reader.clip_nodes, hulls.nodes);
    const Table models{bsp, lumps[model_lump], model_size, "model"};
    models.require(0);
    std::vector<std::size_t> heights(hulls.nodes.size());
    for (std::int64_t i = 0; i < models.size(); ++i) {
        for (const std::int32_t root : hulls.models.emplace_back(reader.model(models.at(i))).roots) {
            if (height(hulls, root, 0, heights) > max_tree_depth) {
                throw Error(
                    binary_place(bsp.path, models.lump.offset),
                    fmt::format("expected model {} to end within {} levels, found a deeper tree or a loop", i,
                                max_tree_depth));
            }
        }
    }
    return hulls;
}

} // namespace formats::quake
