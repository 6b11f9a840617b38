#include "codecs/zengin/tree/vob_forest.hpp"

#include <algorithm>

namespace formats::zengin {
namespace {

std::string count_key(std::size_t position) {
    return "childs" + std::to_string(position);
}

[[noreturn]] void fail_cycle(const Tree& tree) {
    tree.fail("a VOB cannot be below itself in the VOB tree");
}

/// Lays the branches out in pre-order, with right counts.
class Flattener {
public:
    Flattener(Tree& tree, const VobForest& forest)
        : tree_(tree), forest_(forest), children_(children_of(tree, forest)) {}

    std::vector<Item> flatten() {
        add_count(forest_.root_count, children_.back().size());
        add_children(children_.back(), no_parent, 0);
        const auto& branches = forest_.branches;
        const auto removed = std::count_if(branches.begin(), branches.end(),
                                           [](const Branch& branch) { return branch.is_removed; });
        if (parents_.size() + removed != branches.size()) {
            fail_cycle(tree_);
        }
        if (forest_.miscounted_size == parents_.size() &&
            nest_vobs(std::span(stated_counts_).subspan(1), tree_.path) == parents_) {
            for (std::size_t i = 0; i < stated_.size(); ++i) {
                items_[2 * i] = stated_[i];
            }
        }
        return std::move(items_);
    }

private:
    void add_count(const std::optional<Item>& stated, std::size_t children) {
        Item count = stated.value_or(Item{});
        if (!stated || static_cast<std::size_t>(count.value.integer()) != children) {
            count.value = tree_.whole_number(Type::integer, static_cast<std::int32_t>(children));
        }
        count.key = tree_.keep(count_key(items_.size() / 2));
        items_.push_back(count);
        if (forest_.miscounted_size) {
            stated_.push_back(stated.value_or(count));
            stated_counts_.push_back(stated_.back().value.integer());
        }
    }

    void add_children(const std::vector<std::uint32_t>& children, std::uint32_t parent, std::size_t depth) {
        if (depth >= max_nesting && !children.empty()) {
            tree_.fail(fmt::format("the VOB tree is more than {} deep", max_nesting));
        }
        for (const std::uint32_t child : children) {
            const auto position = static_cast<std::uint32_t>(parents_.size());
            parents_.push_back(parent);
            items_.push_back(forest_.branches[child].vob);
            add_count(forest_.branches[child].count, children_[child].size());
            add_children(children_[child], position, depth + 1);
        }
    }

    Tree& tree_;
    const VobForest& forest_;
    std::vector<std::vector<std::uint32_t>> children_;
    std::vector<Item> items_;
    std::vector<std::uint32_t> parents_;
    std::vector<Item> stated_;
    std::vector<std::int32_t> stated_counts_;
};

} // namespace

bool is_regular_count(const Item& count, std::size_t position, std::size_t children) {
    return count.key == count_key(position) && static_cast<std::size_t>(count.value.integer()) == children;
}

std::vector<std::vector<std::uint32_t>> children_of(const Tree& tree, const VobForest& forest) {
    const auto& branches = forest.branches;
    std::vector<std::vector<std::uint32_t>> children(branches.size() + 1);
    for (std::uint32_t i = 0; i < branches.size(); ++i) {
        if (branches[i].is_removed) {
            continue;
        }
        std::uint32_t parent = branches[i].parent;
        for (std::size_t steps = 0; parent != no_parent && branches[parent].is_removed; ++steps) {
            if (steps > branches.size()) {
                fail_cycle(tree);
            }
            parent = branches[parent].parent;
        }
        children[parent == no_parent ? branches.size() : parent].push_back(i);
    }
    return children;
}

std::optional<VobForest> read_forest(const Tree& tree, const Node& section) {
    const std::vector<Item>& items = section.items;
    for (std::size_t i = 0; i < items.size(); ++i) {
        const bool is_count = items[i].value.type == Type::integer && items[i].key.starts_with("childs");
        if (i % 2 == 0 ? !is_count : !items[i].is_object()) {
            return std::nullopt;
        }
    }
    if (items.size() % 2 == 0) {
        return std::nullopt;
    }
    std::vector<std::int32_t> counts;
    for (std::size_t i = 2; i < items.size(); i += 2) {
        counts.push_back(items[i].value.integer());
    }
    const auto parents = nest_vobs(counts, tree.path);
    VobForest forest{items[0]};
    forest.branches.reserve(parents.size());
    std::vector<std::size_t> children(parents.size() + 1); // The roots first, as in the file.
    for (std::size_t i = 0; i < parents.size(); ++i) {
        forest.branches.push_back({items[(2 * i) + 1], items[(2 * i) + 2], parents[i]});
        ++children[parents[i] == no_parent ? 0 : parents[i] + 1];
    }
    for (std::size_t i = 0; i < children.size(); ++i) {
        if (!is_regular_count(items[2 * i], i, children[i])) {
            forest.miscounted_size = parents.size();
        }
    }
    return forest;
}

void write_forest(Tree& tree, Node& section, const VobForest& forest) {
    section.items = Flattener(tree, forest).flatten();
}

} // namespace formats::zengin
