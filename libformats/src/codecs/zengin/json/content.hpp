#pragma once

#include "codecs/zengin/json/values.hpp"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace formats::zengin {

/// The members of one JSON object that say what is inside a node.
struct JsonContent {
    std::optional<JsonValue> fields;
    std::optional<JsonValue> objects;
    std::optional<JsonValue> spellings;
    std::optional<JsonValue> order;
};

/// Makes the item for a nested object from its JSON, its name and its owner's `visual` string.
using ObjectReader =
    std::function<Item(const JsonValue&, std::string_view name, std::string_view visual_file)>;

/// Fills a node whose class says what order its fields come in. Returns the items left out
/// because the engine does not store them, given the others.
std::vector<Item> read_by_layout(Tree& tree, Node& node, const JsonContent& content,
                                 const ObjectReader& read_object);

/// Fills a node in the order that the JSON states.
void read_in_order(Tree& tree, Node& node, const JsonContent& content, const ObjectReader& read_object);

} // namespace formats::zengin
