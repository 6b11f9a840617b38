#include "output/colour.hpp"

#include "base/text/text.hpp"

#include <fmt/color.h>

#include <array>
#include <fmt/format.h>

namespace modfile {

using namespace formats;

std::string paint(std::string_view text, Colour colour, bool use_colour) {
    if (!use_colour) {
        return printable(text);
    }
    const std::array<fmt::text_style, 5> styles{
        fmt::emphasis::bold,
        fmt::fg(fmt::terminal_color::red),
        fmt::fg(fmt::terminal_color::yellow),
        fmt::fg(fmt::terminal_color::green),
        fmt::fg(fmt::terminal_color::cyan),
    };
    return fmt::format(styles.at(static_cast<std::size_t>(colour)), "{}", printable(text));
}

} // namespace modfile
