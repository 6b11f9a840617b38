#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace formats::quake {

/// A map is read by a compiler and the others by the engine, and the two split words differently.
enum class FileType : std::uint8_t { map, ent, bsp, save };

/// A word, or what stands between two quotes.
struct Token {
    std::uint32_t offset = 0;
    std::uint32_t length : 31 = 0;
    std::uint32_t quote_width : 1 = 0;

    [[nodiscard]] bool is_quoted() const { return quote_width != 0; }
    /// These two take in the quotes.
    [[nodiscard]] std::size_t begin() const { return std::size_t{offset} - quote_width; }
    [[nodiscard]] std::size_t end() const { return std::size_t{offset} + length + quote_width; }
    [[nodiscard]] std::string_view in(std::string_view text) const { return text.substr(offset, length); }
};

class Lexer {
public:
    Lexer(std::string_view text, FileType type, std::size_t offset = 0);

    /// None at the end. A quote that is never closed gives a token that ends past the text.
    std::optional<Token> next();
    [[nodiscard]] bool is_brace(const Token& token, char brace) const;

private:
    void skip_blanks_and_comments();
    [[nodiscard]] std::size_t closing_quote() const;
    [[nodiscard]] std::size_t word_end() const;

    std::string_view text_;
    bool is_map_;
    std::size_t offset_;
};

} // namespace formats::quake
