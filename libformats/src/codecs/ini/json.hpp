#pragma once

#include "base/json/reader.hpp"
#include "base/json/writer.hpp"
#include "base/report.hpp"
#include "base/text/code_page.hpp"
#include "codecs/ini/document.hpp"

#include <string>
#include <tuple>

// The converted document of schemas/ini.schema.json.
namespace formats::ini {

/// Ares numbers each `+=` line itself. The later ones of a section are the fields `+;2`, `+;3`...,
/// which no real key can be.
inline constexpr std::string_view append_key = "+";
inline constexpr std::string_view append_field_prefix = "+;";

inline constexpr std::string_view utf16_little_endian_name = "utf-16le";
inline constexpr std::string_view utf16_big_endian_name = "utf-16be";

/// The order that keys get back after a tool has sorted them as text: `2` before `10`.
constexpr bool counts_before(std::string_view a, std::string_view b) {
    const auto rank = [](std::string_view key) {
        return std::tuple(key.substr(0, key.find_last_not_of("0123456789") + 1), key.size(), key);
    };
    return rank(a) < rank(b);
}

/// Whether a section of this name is a list, whose order matters whatever its keys are.
using ListTest = bool (*)(std::string_view section);

/// Writes the members of the root object.
void to_json(const Document& document, CodePage page, ListTest is_list, JsonWriter& json);

/// The bytes of the file.
std::string from_json(const JsonValue& root, Notices& notices);

} // namespace formats::ini
