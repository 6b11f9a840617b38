#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace formats {

/// Eight bits a channel.
using Rgb = std::array<std::uint8_t, 3>;
using Palette = std::array<Rgb, 256>;

/// "#ff8000".
std::string format_colour(Rgb colour);
/// Six hexadecimal digits, with or without the `#`.
std::optional<Rgb> parse_colour(std::string_view text);

/// The colour with each channel multiplied, up to white.
Rgb scaled(Rgb colour, float factor);
/// From `from` at 0 to `to` at 1.
Rgb blended(Rgb from, Rgb to, float share);

} // namespace formats
