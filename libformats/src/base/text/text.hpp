#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Letter case here is ASCII only, as in the engines.
namespace formats {

constexpr char to_upper(char c) {
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}
constexpr char to_lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool is_letter(char c) {
    return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}
/// A space or a control code other than NUL.
constexpr bool is_blank(char c) {
    return c > 0 && c <= ' ';
}

constexpr std::string_view trim(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && is_blank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

std::string to_upper(std::string_view text);
std::string to_lower(std::string_view text);
bool equal_any_case(std::string_view a, std::string_view b);
bool starts_with_any_case(std::string_view text, std::string_view prefix);
bool ends_with_any_case(std::string_view text, std::string_view suffix);

/// Hash and equality for unordered containers whose keys match in any case.
struct AnyCase {
    using is_transparent = void;
    std::size_t operator()(std::string_view text) const;
    bool operator()(std::string_view a, std::string_view b) const { return equal_any_case(a, b); }
};

/// As git tells it: by a NUL near the start.
constexpr bool is_binary(std::string_view bytes) {
    return bytes.substr(0, 8000).find('\0') != std::string_view::npos;
}

/// Every piece between separators, empty ones too.
std::vector<std::string_view> split(std::string_view text, char separator);
/// The pieces between runs of any of the separators.
std::vector<std::string_view> split_words(std::string_view text, std::string_view separators = " \t");
/// Whether a list with spaces between its words holds this one, in any case.
bool has_word(std::string_view words, std::string_view word);
std::string join(const std::vector<std::string>& items, std::string_view separator);

/// Matches `*` and `?`, in any case.
bool glob_match(std::string_view pattern, std::string_view text);

/// "1 file", "2 files"; give the plural when it is not the noun and an s.
std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural = {});
/// "a", "a or b", "a, b or c".
std::string listed(const std::vector<std::string>& items, std::string_view last_word = "or");

/// Text that is safe on a terminal: control codes and stray bytes are spelled out as `\x1b`.
std::string printable(std::string_view text);
/// Text from a file for a message: printable, between single quotes, and shortened if long.
std::string in_quotes(std::string_view text);

} // namespace formats
