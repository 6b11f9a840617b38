#pragma once

#include <array>
#include <string>
#include <string_view>

namespace formats {
class JsonValue;
class JsonWriter;
} // namespace formats

namespace formats::voxel {

/// A fixed text field. It ends at the first NUL, and editors leave old bytes after that.
using Name = std::array<char, 16>;

/// As UTF-8.
std::string text_of(const Name& name);

/// Writes text over the start of a name. Returns why that cannot be done, or nothing.
[[nodiscard]] std::string set_text(Name& name, std::string_view text);

/// The name with the text written over its start. Throws an Error when it does not fit.
Name with_text(Name name, std::string_view text);

/// As much of the text as fits.
std::string nearest_name(std::string_view text);

/// Writes the member `key`, and `KEY_leftovers` when there are bytes after the NUL.
void write_name(JsonWriter& json, const std::string& key, const Name& name);
Name read_name(const JsonValue& object, const std::string& key, std::string_view fallback = {});

} // namespace formats::voxel
