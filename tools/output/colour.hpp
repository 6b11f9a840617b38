#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace modfile {

enum class Colour : std::uint8_t { bold, red, yellow, green, cyan };

/// The text made printable, in a terminal colour when colour is on.
std::string paint(std::string_view text, Colour colour, bool use_colour);

} // namespace modfile
