#pragma once

#include "base/json/reader.hpp"
#include "base/json/writer.hpp"
#include "codecs/zengin/tree/tree.hpp"

// The members of a converted document's root, other than its objects.
namespace formats::zengin {

void write_json_header(const Tree& tree, JsonWriter& json);
void read_json_header(const JsonValue& root, Tree& tree);

} // namespace formats::zengin
