#pragma once

#include "codecs/quake/document.hpp"

namespace formats {
class JsonValue;
class JsonWriter;
} // namespace formats

namespace formats::quake {

void write_json(const Document& document, CodePage page, JsonWriter& json);
/// The bytes of the file.
std::string read_json(const JsonValue& root, FileType type);

} // namespace formats::quake
