#include "codecs/zengin/tree/numbering.hpp"

#include "base/text/text.hpp"

#include <algorithm>
#include <unordered_set>

namespace formats::zengin {
namespace {

struct Collector {
    const Tree& tree;
    std::vector<bool> is_seen;
    std::vector<const Node*> definitions;

    void collect(const Node& node, std::size_t depth) {
        for (const Item& item : node.items) {
            if (item.is_object() && depth >= max_nesting) {
                tree.fail(fmt::format("objects are nested more than {} deep", max_nesting));
            }
            if (item.node == nullptr || is_seen[item.node->number]) {
                continue;
            }
            if (item.node->kind == ObjectKind::definition) {
                is_seen[item.node->number] = true;
                definitions.push_back(item.node);
            }
            collect(*item.node, depth + 1);
        }
    }
};

bool is_as_read(const std::vector<const Node*>& definitions, const Numbering& numbering) {
    std::unordered_set<std::uint32_t> indices;
    for (const Node* node : definitions) {
        if (!node->index) {
            return false;
        }
        indices.insert(*node->index);
    }
    return definitions.size() == numbering.defined && indices.size() == numbering.distinct;
}

/// Old objects keep their indices, and new ones count on from the highest.
void number_around_opaque(const Tree& tree, const std::vector<const Node*>& definitions, Indices& indices) {
    const auto refuse = [&](std::string_view what) {
        const auto opaque = std::find_if(definitions.begin(), definitions.end(),
                                         [](const Node* node) { return node->is_opaque(); });
        tree.fail(fmt::format(
            "cannot {}: this BINARY archive has objects with no known layout{}, which may hide "
            "objects and references. Describe their classes in a table",
            what,
            opaque == definitions.end() ? "" : ", such as " + in_quotes(first_of_chain((*opaque)->chain))));
    };
    indices.header_count = tree.numbering->stated;
    for (const Node* node : definitions) {
        indices.header_count = std::max(indices.header_count, node->index ? *node->index + 1 : 0);
    }
    std::unordered_set<std::uint32_t> kept;
    for (const Node* node : definitions) {
        const bool is_old = node->index && kept.insert(*node->index).second;
        if (!is_old && node->is_opaque()) {
            refuse("copy such an object");
        }
        indices.by_node[node->number] = is_old ? *node->index : indices.header_count++;
    }
    if (kept.size() < tree.numbering->distinct) {
        refuse("remove an object");
    }
}

} // namespace

Indices number_objects(const Tree& tree) {
    Collector collector{tree, std::vector<bool>(tree.node_count())};
    collector.collect(tree.root(), 0);
    const auto& definitions = collector.definitions;

    Indices indices{std::vector<std::uint32_t>(tree.node_count())};
    if (tree.numbering && is_as_read(definitions, *tree.numbering)) {
        indices.header_count = tree.numbering->stated;
        for (const Node* node : definitions) {
            indices.by_node[node->number] = *node->index;
        }
    } else if (tree.numbering && tree.numbering->is_fixed) {
        number_around_opaque(tree, definitions, indices);
    } else {
        for (const Node* node : definitions) {
            indices.by_node[node->number] = indices.header_count++;
        }
    }
    return indices;
}

} // namespace formats::zengin
