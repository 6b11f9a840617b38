#include "base/text/markup.hpp"

#include "base/text/text.hpp"

#include <fmt/format.h>

namespace formats {

std::string escape_markup(std::string_view text) {
    std::string result;
    // XML cannot hold most control codes, not even as references.
    for (const char c : printable(text)) {
        if (std::string_view("&<>\"'").find(c) != std::string_view::npos) {
            result += fmt::format("&#{};", static_cast<int>(c));
        } else {
            result += c;
        }
    }
    return result;
}

std::string escape_uri(std::string_view path) {
    std::string result;
    for (const char c : path) {
        if (is_letter(c) || is_digit(c) || std::string_view("/-._~").find(c) != std::string_view::npos) {
            result += c;
        } else {
            result += fmt::format("%{:02X}", static_cast<std::uint8_t>(c));
        }
    }
    return result;
}

std::string escape_dot(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        if (c == '&') {
            escaped += "&amp;";
        } else {
            escaped.append(c == '"' || c == '\\' ? "\\" : "").push_back(c);
        }
    }
    return escaped;
}

} // namespace formats
