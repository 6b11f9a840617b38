#pragma once

#include "codecs/zengin/tree/tree.hpp"

#include <string>
#include <vector>

// What the way to JSON and the way back must agree on.
namespace formats::zengin {

/// A name for each item: its key, with `#2`, `#3`... after one that an earlier item of its kind has.
std::vector<std::string> unique_names(const std::vector<Item>& items);
std::string_view key_of_name(std::string_view name);

/// The owner's `visual` string if the object is its visual; else empty.
std::string_view visual_file_of(const Node& owner, std::string_view object_name);
/// A mesh or model has no fields, so its class and file say all there is.
bool is_shareable_visual(const Node& node, std::string_view visual_file);

/// Whether the node starts with a `pack` other than 0.
bool says_it_is_packed(const Node& node);

} // namespace formats::zengin
