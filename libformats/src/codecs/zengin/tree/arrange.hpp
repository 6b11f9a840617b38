#pragma once

#include "codecs/zengin/tree/tree.hpp"

#include <optional>
#include <string>
#include <vector>

// Keeps a node's items in step with its class's layout.
namespace formats::zengin {

/// Sets the node's `fits_layout`, and the `field` of each item.
void match_layout(const Tree& tree, Node& node);

/// The field of this key, if it has this type. `cursor` is as for `ClassLayout::field`.
const FieldLayout* field_for(const Tree& tree, const Node& node, const Item& item, std::size_t& cursor);

/// Puts the items, which must have their `field`, into the order of the layout. Absent fields get
/// their defaults, counts are worked out and numbered fields close ranks. Returns the items that
/// the engine does not store, given the others, and which are therefore left out.
std::vector<Item> arrange(Tree& tree, Node& node);

/// Adds an item where its layout would have it, for a node that cannot be arranged.
void insert_item(Node& node, const Item& item);

/// What a count should say about the rows or numbered fields that are there; none for any other
/// field, and when a row is cut short.
std::optional<std::int32_t> derived_count(const Node& node, const FieldLayout& count);

StoredValue default_value(Tree& tree, const FieldLayout& field);

/// A visual object of the class that shows this file; null when there is no such class.
Node* make_visual(Tree& tree, std::string_view file);

} // namespace formats::zengin
