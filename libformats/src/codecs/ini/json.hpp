#pragma once

#include "base/code_page.hpp"
#include "base/json_reader.hpp"
#include "base/json_writer.hpp"
#include "codecs/ini/document.hpp"

#include <string>

// The converted document of schemas/ini.schema.json.
namespace formats::ini {

/// Ares numbers each `+=` line itself. The later ones of a section are the fields `+;2`, `+;3`...,
/// which no real key can be.
inline constexpr std::string_view append_key = "+";
inline constexpr std::string_view append_field_prefix = "+;";

inline constexpr std::string_view utf16_little_endian_name = "utf-16le";
inline constexpr std::string_view utf16_big_endian_name = "utf-16be";

/// Writes the members of the root object.
void to_json(const Document& document, CodePage page, JsonWriter& json);

/// The bytes of the file.
std::string from_json(const JsonValue& root);

} // namespace formats::ini
