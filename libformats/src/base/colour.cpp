#include "base/colour.hpp"

#include "base/io/bytes.hpp"

#include <algorithm>
#include <cmath>

namespace formats {
namespace {

std::uint8_t channel(float value) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0F, 255.0F)));
}

} // namespace

std::string format_colour(Rgb colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour[0], colour[1], colour[2]);
}

std::optional<Rgb> parse_colour(std::string_view text) {
    const auto bytes = from_hex(text.starts_with('#') ? text.substr(1) : text);
    if (!bytes || bytes->size() != sizeof(Rgb)) {
        return std::nullopt;
    }
    return load<Rgb>(*bytes);
}

Rgb scaled(Rgb colour, float factor) {
    for (std::uint8_t& value : colour) {
        value = channel(value * factor);
    }
    return colour;
}

Rgb blended(Rgb from, Rgb to, float share) {
    for (std::size_t i = 0; i < from.size(); ++i) {
        from[i] = channel(from[i] * (1 - share) + to[i] * share);
    }
    return from;
}

} // namespace formats
