#pragma once

#include "base/text/text.hpp"

namespace formats {

/// The lines of a text that a person wrote for us, which may end them with CR alone. A CR before
/// an LF stays on its line, for `trim` to take.
inline std::vector<std::string_view> split_lines(std::string_view text) {
    return split(text, text.find('\n') == std::string_view::npos ? '\r' : '\n');
}

} // namespace formats
