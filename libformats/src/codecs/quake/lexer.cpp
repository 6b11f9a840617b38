#include "codecs/quake/lexer.hpp"

#include "base/text/text.hpp"
#include "base/text/utf8.hpp"

#include <algorithm>

namespace formats::quake {
namespace {

bool is_punctuation(char c) {
    return c == '{' || c == '}' || c == '(' || c == ')' || c == '\'';
}

Token make_token(std::size_t begin, std::size_t end, bool is_quoted) {
    constexpr std::uint32_t length_bits = 0x7fffffff;
    Token token{.offset = static_cast<std::uint32_t>(begin)};
    token.length = static_cast<std::uint32_t>(end - begin) & length_bits;
    token.quote_width = is_quoted;
    return token;
}

} // namespace

Lexer::Lexer(std::string_view text, FileType type, std::size_t offset)
    : text_(text), is_map_(type == FileType::map),
      offset_(offset == 0 && text.starts_with(utf8_bom) ? utf8_bom.size() : offset) {}

void Lexer::skip_blanks_and_comments() {
    while (offset_ < text_.size()) {
        const std::string_view rest = text_.substr(offset_);
        if (is_blank(rest.front())) {
            ++offset_;
        } else if (rest.starts_with("//") || (is_map_ && rest.front() == ';')) {
            offset_ += std::min(rest.find('\n'), rest.size());
        } else if (!is_map_ && rest.starts_with("/*")) {
            offset_ += std::min(rest.find("*/", 2), rest.size() - 2) + 2;
        } else {
            return;
        }
    }
}

std::size_t Lexer::closing_quote() const {
    // Compilers take `\"` for a quote in the text, unless it ends the line, as a Windows path may.
    const auto is_escaped = [&](std::size_t quote) {
        const std::string_view after = text_.substr(quote + 1, 1);
        return is_map_ && text_[quote - 1] == '\\' && !after.empty() && after != "\n" && after != "\r";
    };
    std::size_t quote = text_.find('"', offset_ + 1);
    while (quote != std::string_view::npos && is_escaped(quote)) {
        quote = text_.find('"', quote + 1);
    }
    return std::min(quote, text_.size());
}

std::size_t Lexer::word_end() const {
    std::size_t end = offset_ + 1;
    if (!is_map_ && (is_punctuation(text_[offset_]) || text_[offset_] == ':')) {
        return end;
    }
    while (end < text_.size() && !is_blank(text_[end]) && (is_map_ || !is_punctuation(text_[end]))) {
        ++end;
    }
    return end;
}

std::optional<Token> Lexer::next() {
    skip_blanks_and_comments();
    if (offset_ >= text_.size()) {
        return std::nullopt;
    }
    const Token token = text_[offset_] == '"' ? make_token(offset_ + 1, closing_quote(), true)
                                              : make_token(offset_, word_end(), false);
    offset_ = token.end();
    return token;
}

bool Lexer::is_brace(const Token& token, char brace) const {
    // The engine looks at the first byte only, quoted or not.
    return token.in(text_).starts_with(brace) && (!is_map_ || (token.length == 1 && !token.is_quoted()));
}

} // namespace formats::quake
