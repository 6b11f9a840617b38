#pragma once

#include "codecs/quake/bsp.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace formats::quake {

/// `name` is what a `target` points at. A `list` has semicolons between its items.
enum class KeyKind : std::uint8_t { text, number, vector, list, target, name };

KeyKind key_kind(std::string_view key);

/// A number as the engine's `atof` reads it.
float read_number(std::string_view text);
/// A vector as the engine reads it, split at every single space.
Vector read_vector(std::string_view text);
/// The vector if the text is three numbers with any of the separators between them.
std::optional<Vector> three_numbers(std::string_view text, std::string_view separators);
/// The vector if it is three numbers, and the engine reads those.
std::optional<Vector> well_formed_vector(std::string_view text);
std::string vector_text(const Vector& vector);

/// The 3 of `*3`, which names a brush model of the level.
std::optional<std::size_t> model_number(std::string_view model);

/// A constant for `movetype`, `solid` or `flags`, in any case and with or without its prefix.
std::optional<int> constant_value(std::string_view key, std::string_view name);
/// "MOVETYPE_TOSS", or the number when it has no name.
std::string constant_name(std::string_view key, float value);
std::vector<std::string> constant_names(std::string_view key);

} // namespace formats::quake
