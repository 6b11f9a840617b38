#pragma once

#include "codecs/zengin/tree/tree.hpp"

#include <memory>

namespace formats {
class JsonValue;
class JsonWriter;
class Notices;
} // namespace formats

// The converted document, which schemas/zengin.schema.json describes.
namespace formats::zengin {

/// Writes the members of the root object, for a tree as it was read.
void write_json(const Tree& tree, JsonWriter& json);

/// The tree points into the JSON document, which must outlive it. What has to be left out goes to
/// the notices.
Tree read_json(const JsonValue& root, std::shared_ptr<const Layouts> layouts, Notices& notices);

} // namespace formats::zengin
