#pragma once

#include "codecs/zengin/read/archive.hpp"
#include "codecs/zengin/tree/tree.hpp"

namespace formats::zengin {

/// A tree whose nodes get their items only when they are opened, so that work on a few objects of a large
/// world costs little. The archive must outlive it.
class LazyTree {
public:
    explicit LazyTree(const ParsedArchive& archive);

    /// A node that is not open yet has no items.
    [[nodiscard]] Tree& tree() { return tree_; }
    [[nodiscard]] const Tree& tree() const { return tree_; }
    /// Null for a null.
    [[nodiscard]] Node* node_of(const Object& object) const { return nodes_[object.number()]; }

    /// Opens a node and those inside it, but for the VOB tree, the waynet and the nodes that `stops` marks.
    Node& open(std::uint32_t number, const std::vector<bool>& stops);
    Tree& open_all();

    /// The file as the tree now has it. When only values have changed, they are put into the old bytes.
    std::string bytes();

private:
    Node* add_node(const Object& object);
    [[nodiscard]] bool is_closed(std::uint32_t number) const {
        return number < closed_.size() && closed_[number];
    }
    [[nodiscard]] std::optional<std::uint8_t> spare_flags(const Object& object,
                                                          const std::vector<Entry>& entries) const;
    void fill(Node& node, std::vector<Entry>& entries) const;
    bool add_new_values(const Node& node, std::vector<Replacement>& edits) const;

    const ParsedArchive& archive_;
    Tree tree_;
    std::vector<Node*> nodes_;           ///< By object.
    std::vector<std::uint32_t> objects_; ///< By node.
    std::vector<bool> closed_;           ///< By node.
    bool is_whole_ = false;
};

} // namespace formats::zengin
