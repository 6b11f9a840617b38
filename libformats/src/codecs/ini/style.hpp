#pragma once

#include "codecs/ini/document.hpp"

#include <string_view>

namespace formats::ini {

inline constexpr std::size_t max_section_gap = 9;

/// How most lines of a file are written, and so how new ones are.
struct Style {
    std::string_view line_end = "\r\n";
    std::string_view indent;       ///< Before a key.
    std::string_view equals = "="; ///< With the spaces around it.
    std::size_t section_gap = 1;   ///< Blank lines between sections.
};

/// The views may point into the document.
Style detect_style(const Document& document);

} // namespace formats::ini
