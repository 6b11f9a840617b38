#pragma once

#include "base/io/source.hpp"
#include "base/text/text.hpp"

#include <span>
#include <unordered_map>
#include <vector>

// A scan of Daedalus scripts for what they declare. It is no compiler, and takes any text.
namespace formats::gothic {

/// Daedalus names may have letters of any code page, and may start with a digit.
constexpr bool is_in_word(char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '@' || c == '^' ||
           static_cast<unsigned char>(c) >= 0x80;
}

struct Token {
    enum class Kind : std::uint8_t { word, string, mark };

    Kind kind = Kind::mark;
    std::string_view text; ///< Of a string, what is between the quotes.

    [[nodiscard]] bool is(char mark) const { return kind == Kind::mark && text.front() == mark; }
    [[nodiscard]] bool is(std::string_view word) const {
        return kind == Kind::word && equal_any_case(text, word);
    }
};

/// Without blanks and comments. Model scripts have the same tokens.
std::vector<Token> tokens_of(std::string_view text);
/// The strings that are given to calls as a waypoint or free point, in order.
std::vector<std::string_view> waypoint_literals(std::span<const Token> tokens);

struct Declaration {
    enum class Kind : std::uint8_t { function, constant, instance, prototype, type };

    std::string_view name;
    Kind kind = Kind::function;
    std::string_view parent; ///< The class or prototype of an instance or prototype.
    std::size_t file = 0;
};

struct WaypointLiteral {
    std::string_view name;
    std::size_t file = 0;
};

/// Names are in UTF-8 and point into `files`.
struct Scripts {
    std::vector<Source> files;
    std::size_t own_files = 0; ///< The mod's own come first, then the game's.
    std::vector<Declaration> symbols;
    /// Content, sounds and effects are compiled apart, so one name may have several meanings.
    std::unordered_multimap<std::string_view, std::size_t, AnyCase, AnyCase> by_name;
    std::vector<WaypointLiteral> waypoints;

    /// The file must be in UTF-8.
    void add(Source file, bool wants_waypoints);
    [[nodiscard]] const Declaration* find(std::string_view name, Declaration::Kind kind) const;
    [[nodiscard]] bool is_declared_by_mod(std::string_view name, Declaration::Kind kind) const;
    /// The class of an instance, or the first of its prototypes that is not declared.
    [[nodiscard]] std::string_view class_of(const Declaration& instance) const;
};

} // namespace formats::gothic
