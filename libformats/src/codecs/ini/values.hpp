#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

// Values as the engine's INI class reads them. No result means that it keeps the value it had.
namespace formats::ini {

/// The original reads any text that is no number as 0; the rewritten readers pass over it.
enum class NumberReader : std::uint8_t { original, opents, phobos };

/// By the first letter alone, so `none` is false and `on` is nothing.
std::optional<bool> read_bool(std::string_view text);

/// `$1F` and `1Fh` are hexadecimal; otherwise the leading digits count.
std::optional<std::int32_t> read_integer(std::string_view text, NumberReader reader);

/// The leading number, divided by 100 if there is a `%` anywhere.
std::optional<double> read_real(std::string_view text, NumberReader reader);

/// What is left in a buffer that holds `length` characters; all of it when that is 0.
std::string_view cut_to(std::string_view text, std::size_t length);

/// The items between commas. Empty ones are skipped and spaces are kept.
std::vector<std::string_view> read_list(std::string_view text);

/// `none` or `<none>`, which name no type.
bool is_none(std::string_view name);

} // namespace formats::ini
