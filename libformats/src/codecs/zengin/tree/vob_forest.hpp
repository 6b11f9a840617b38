#pragma once

#include "codecs/zengin/tree/tree.hpp"
#include "codecs/zengin/vob_nesting.hpp"

#include <optional>
#include <vector>

namespace formats::zengin {

struct Branch {
    Item vob;
    std::optional<Item> count; ///< The `childsN` after it, as it was read.
    std::uint32_t parent = no_parent;
    bool is_removed = false; ///< Its children, unless removed too, go to its parent.
};

/// A VobTree section with parents in place of counts.
struct VobForest {
    std::optional<Item> root_count;
    std::vector<Branch> branches; ///< Siblings are written in this order.
    /// How many VOBs there were when counts or their keys were found wrong. They stay wrong only
    /// while the tree keeps that size and shape.
    std::optional<std::size_t> miscounted_size;
};

/// None unless the section is a count followed by pairs of an object and a count.
std::optional<VobForest> read_forest(const Tree& tree, const Node& section);
/// Throws an Error if a VOB is its own ancestor.
void write_forest(Tree& tree, Node& section, const VobForest& forest);

/// The children of each branch that is not removed, and last the roots.
std::vector<std::vector<std::uint32_t>> children_of(const Tree& tree, const VobForest& forest);

/// Whether the `childsN` at this position in the file has the engine's key and this value.
bool is_regular_count(const Item& count, std::size_t position, std::size_t children);

} // namespace formats::zengin
