#include "codecs/quake/document.hpp"

#include "base/io/bytes.hpp"
#include "base/text/text.hpp"
#include "base/text/utf8.hpp"
#include "codecs/quake/bsp.hpp"

#include <algorithm>
#include <unordered_map>

namespace formats::quake {
namespace {

Range make_range(std::size_t begin, std::size_t end) {
    return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
}

class Parser {
public:
    explicit Parser(Document& document)
        : document_(document),
          text_(document.source.bytes.substr(
              0, document.body.begin + until_nul(document.body.in(document.source.bytes)).size())),
          lexer_(text_, document.type, document.body.begin) {}

    void read_entities() {
        while (const auto open = lexer_.next()) {
            if (!lexer_.is_brace(*open, '{')) {
                fail(open->begin(), "expected '{' to start an entity, found " + in_quotes(open->in(text_)));
            }
            read_entity(*open);
        }
        if (document_.entities.size() < (document_.type == FileType::save ? 2U : 1U)) {
            const bool has_cr_lines = text_.find('\n') == text_.npos && text_.find('\r') != text_.npos;
            fail(text_.size(), has_cr_lines ? "expected lines that end in LF or CRLF, found CR alone, which "
                                              "does not end a comment"
                                            : "expected at least the world's entity, found none");
        }
    }

private:
    /// A lost quote makes the reader stumble later, so it is named in place of the stumble.
    [[noreturn]] void fail(std::size_t offset, std::string message) const {
        const Token* cause = document_.entities.empty() || document_.entities.back().text.end != 0
                                 ? nullptr
                                 : document_.lost_quote(document_.entities.back());
        if (cause != nullptr) {
            offset = cause->begin();
            message =
                fmt::format("a quote is missing at {}; after it: {}", in_quotes(cause->in(text_)), message);
        }
        throw Error(document_.type == FileType::bsp ? binary_place(document_.source.path, offset)
                                                    : text_place(document_.source, offset),
                    std::move(message));
    }

    Token take(std::string_view expected, const Token& since) {
        const auto token = lexer_.next();
        if (!token) {
            fail(since.begin(), fmt::format("expected {}, found the end of the text", expected));
        }
        if (token->end() > text_.size()) {
            fail(token->begin(), "expected a closing quote, found the end of the text");
        }
        return *token;
    }

    void read_entity(const Token& open) {
        Entity& entity = document_.entities.emplace_back();
        entity.pairs = make_range(document_.pairs.size(), document_.pairs.size());
        entity.brushes = make_range(document_.brushes.size(), document_.brushes.size());
        for (Token previous = open;;) {
            const Token key = take("a '}' to close this entity", open);
            if (lexer_.is_brace(key, '}')) {
                entity.text = make_range(open.begin(), key.end());
                return;
            }
            if (document_.type == FileType::map && lexer_.is_brace(key, '{')) {
                previous = read_brush(key, previous);
                ++entity.brushes.end;
                continue;
            }
            previous = take("a value for this key", key);
            document_.pairs.push_back({key, previous});
            ++entity.pairs.end;
            if (lexer_.is_brace(previous, '}')) {
                fail(key.begin(),
                     fmt::format("expected a value for {}, found '}}'", in_quotes(key.in(text_))));
            }
        }
    }

    /// Returns the closing brace.
    Token read_brush(const Token& open, const Token& previous) {
        Token token = take("a face", open);
        // Otherwise the entity lacks its '}', and all that follow would be swallowed as one brush.
        if (token.is_quoted()) {
            fail(open.begin(), "expected a '}' before this entity, or a brush face, found the key " +
                                   in_quotes(token.in(text_)));
        }
        for (std::size_t depth = 1;; token = take("a '}' to close this brush", open)) {
            depth += lexer_.is_brace(token, '{') ? 1 : 0;
            if (lexer_.is_brace(token, '}') && --depth == 0) {
                break;
            }
        }
        const std::string_view gap = text_.substr(previous.end(), open.begin() - previous.end());
        std::size_t begin = previous.end() + std::min(gap.find('\n'), gap.size());
        while (is_blank(text_[begin])) {
            ++begin;
        }
        document_.brushes.push_back(make_range(begin, token.end()));
        return token;
    }

    Document& document_;
    std::string_view text_;
    Lexer lexer_;
};

void read_save_header(Document& save) {
    const std::string_view bytes = save.source.bytes;
    const std::string_view version = trim(bytes.substr(0, bytes.find('\n')));
    if (version != "5" && version != "6") {
        throw Error(text_place(save.source, 0),
                    "expected the save version 5 or 6, found " + in_quotes(version));
    }
    // Version, comment, skill, map and time; the rerelease adds the game's name.
    const std::size_t line_count = (version == "5" ? 5 : 6) + spawn_parameter_count + light_style_count;
    std::size_t offset = 0;
    while (save.header.size() < line_count) {
        const std::size_t end = bytes.find('\n', offset);
        if (end == std::string_view::npos) {
            throw Error(
                text_place(save.source, offset),
                fmt::format("expected a header of {} lines, found {}", line_count, save.header.size()));
        }
        save.header.push_back(bytes.substr(offset, end - offset));
        offset = end + 1;
    }
    save.body = make_range(offset, bytes.size());
}

} // namespace

std::span<const Pair> Document::pairs_of(const Entity& entity) const {
    return std::span(pairs).subspan(entity.pairs.begin, entity.pairs.end - entity.pairs.begin);
}

std::vector<std::string_view> Document::brushes_of(const Entity& entity) const {
    std::vector<std::string_view> texts;
    for (std::size_t i = entity.brushes.begin; i < entity.brushes.end; ++i) {
        texts.push_back(brushes[i].in(source.bytes));
    }
    return texts;
}

std::string_view Document::key(const Pair& pair) const {
    const std::string_view name = pair.key.in(source.bytes);
    return name.substr(0, name.find_last_not_of(' ') + 1);
}

const Pair* Document::find(const Entity& entity, std::string_view name) const {
    const Pair* found = nullptr;
    for (const Pair& pair : pairs_of(entity)) {
        found = key(pair) == name ? &pair : found;
    }
    return found;
}

std::string_view Document::value(const Entity& entity, std::string_view name) const {
    const Pair* pair = find(entity, name);
    return pair == nullptr ? std::string_view{} : value(*pair);
}

std::vector<const Pair*> Document::effective_pairs(const Entity& entity) const {
    std::vector<const Pair*> effective;
    std::unordered_map<std::string_view, std::size_t> places;
    for (const Pair& pair : pairs_of(entity)) {
        const std::size_t place = places.emplace(key(pair), effective.size()).first->second;
        effective.resize(places.size());
        effective[place] = &pair;
    }
    return effective;
}

const Token* Document::lost_quote(const Entity& entity) const {
    const auto is_broken = [&](const Token& token) {
        const std::string_view text = token.in(source.bytes);
        if (!token.is_quoted()) {
            return text.find('"') != std::string_view::npos;
        }
        // Its closing quote is really the opening one of the next word.
        const std::string_view after = source.bytes.substr(token.end(), 1);
        return !after.empty() && !is_blank(after.front()) && after.find_first_of("\"}/;") != 0;
    };
    for (const Pair& pair : pairs_of(entity)) {
        if (is_broken(pair.key) || is_broken(pair.value)) {
            return is_broken(pair.key) ? &pair.key : &pair.value;
        }
    }
    return nullptr;
}

std::string_view Document::line_end() const {
    const std::string_view text = type == FileType::bsp ? body.in(source.bytes) : source.bytes;
    std::size_t end = text.find('\n');
    const bool has_lines = end != std::string_view::npos;
    while (end != std::string_view::npos && end > 0 && text[end - 1] == '\r') {
        end = text.find('\n', end + 1);
    }
    return has_lines && end == std::string_view::npos ? "\r\n" : "\n";
}

CodePage Document::code_page(std::optional<CodePage> stated) const {
    const std::string_view text = body.in(source.bytes);
    return stated.value_or(!is_ascii(text) && is_utf8(text) ? CodePage::utf8 : CodePage::cp1252);
}

SaveHeader save_header(const Document& save) {
    const std::size_t time = save.header.size() - light_style_count - 1;
    return {.comment = trim(save.header[time - 3 - spawn_parameter_count]),
            .skill = trim(save.header[time - 2]),
            .map = trim(save.header[time - 1]),
            .time = trim(save.header[time])};
}

Document read_document(Source source, FileType type) {
    Document document{.source = std::move(source), .type = type};
    document.body = make_range(0, document.source.bytes.size());
    if (type == FileType::bsp) {
        const Lump lump = read_lumps(document.source).front();
        document.body = make_range(lump.offset, std::size_t{lump.offset} + lump.length);
    } else if (from_utf16(document.source.bytes.substr(0, 4))) {
        throw Error(text_place(document.source, 0),
                    "expected 8-bit text, found UTF-16, which Quake cannot read; save the file as ANSI");
    } else if (type == FileType::save) {
        read_save_header(document);
    }
    Parser(document).read_entities();
    if (type == FileType::save) {
        document.globals = document.entities.front();
        document.entities.erase(document.entities.begin());
    }
    return document;
}

std::string with_body(const Document& document, std::string_view body) {
    if (document.type == FileType::bsp) {
        return with_entity_lump(document.source, body);
    }
    return std::string(document.source.bytes.substr(0, document.body.begin)).append(body);
}

} // namespace formats::quake
