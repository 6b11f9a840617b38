#pragma once

#include "base/text/text.hpp"

#include <cstdint>
#include <string_view>

// One line of a Westwood INI file, split as the engine splits it.
namespace formats::ini {

enum class LineKind : std::uint8_t {
    blank,
    comment,
    header,
    assignment, ///< Its value may be empty, and then the engine skips it.
    ignored,    ///< Text with no `=`, or with no key before it.
};

/// Both views point into the line, also when they are empty.
struct Line {
    LineKind kind = LineKind::blank;
    std::string_view name;  ///< Of the section or the key; the text of an ignored line.
    std::string_view value; ///< Of a header, what follows the `]`.
};

constexpr Line split_line(std::string_view line) {
    constexpr auto nowhere = std::string_view::npos;
    const std::string_view text = trim(line);
    if (text.empty() || text.front() == ';') {
        return {.kind = text.empty() ? LineKind::blank : LineKind::comment, .name = text, .value = text};
    }
    // Headers are recognised before comments are cut, so `[A ;x]` is the section `A ;x`.
    if (const auto close = text.front() == '[' ? text.find(']') : nowhere; close != nowhere) {
        return {.kind = LineKind::header, .name = text.substr(1, close - 1), .value = text.substr(close + 1)};
    }
    const std::string_view code = text.substr(0, text.find(';'));
    const auto equals = code.find('=');
    if (equals == nowhere || equals == 0) {
        return {.kind = LineKind::ignored, .name = trim(code), .value = code.substr(0, 0)};
    }
    const std::string_view rest = code.substr(equals + 1);
    const std::string_view value = trim(rest);
    return {.kind = LineKind::assignment,
            .name = trim(code.substr(0, equals)),
            .value = value.empty() ? rest.substr(0, 0) : value};
}

/// Takes the next line off `rest`, without its LF. Nothing else ends a line.
constexpr std::string_view take_line(std::string_view& rest) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(line.size() < rest.size() ? line.size() + 1 : line.size());
    return line;
}

/// The text from the end of one view to the start of a later one.
constexpr std::string_view between(std::string_view before, std::string_view after) {
    return {before.data() + before.size(), after.data()};
}

} // namespace formats::ini
