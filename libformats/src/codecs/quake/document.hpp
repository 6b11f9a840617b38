#pragma once

#include "base/text/code_page.hpp"
#include "codecs/quake/lexer.hpp"

#include <span>
#include <vector>

namespace formats::quake {

struct Range {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    [[nodiscard]] std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
};

struct Pair {
    Token key;
    Token value;
};

struct Entity {
    Range text;    ///< From brace to brace.
    Range pairs;   ///< Indices into the document's.
    Range brushes; ///< Likewise.
};

/// The entities of a `.map`, `.ent`, `.bsp` or `.sav`. All offsets count from the start of the file.
struct Document {
    Source source;
    FileType type = FileType::ent;
    Range body; ///< A BSP's entity lump, what follows a save's header, or else the whole file.
    std::vector<std::string_view> header; ///< The lines of a save's header, each without its LF.
    std::optional<Entity> globals;        ///< The block before a save's entities.
    std::vector<Entity> entities;
    std::vector<Pair> pairs;
    std::vector<Range> brushes; ///< Each with the comment lines above it.

    [[nodiscard]] std::span<const Pair> pairs_of(const Entity& entity) const;
    [[nodiscard]] std::vector<std::string_view> brushes_of(const Entity& entity) const;
    /// Without the trailing spaces, which the engine cuts off.
    [[nodiscard]] std::string_view key(const Pair& pair) const;
    [[nodiscard]] std::string_view value(const Pair& pair) const { return pair.value.in(source.bytes); }
    /// The last pair with this key, which is the one that counts; null when there is none.
    [[nodiscard]] const Pair* find(const Entity& entity, std::string_view name) const;
    /// Empty when the key is not there.
    [[nodiscard]] std::string_view value(const Entity& entity, std::string_view name) const;
    /// The pairs that count, in the order in which their keys first appear.
    [[nodiscard]] std::vector<const Pair*> effective_pairs(const Entity& entity) const;
    /// The first key or value that shows a quote to be missing; null when there is none.
    [[nodiscard]] const Token* lost_quote(const Entity& entity) const;
    /// CRLF when every line ends so, else LF.
    [[nodiscard]] std::string_view line_end() const;
    /// Quake has a character set of its own, so anything but UTF-8 is shown as code page 1252.
    [[nodiscard]] CodePage code_page(std::optional<CodePage> stated) const;
};

inline constexpr std::size_t spawn_parameter_count = 16;
inline constexpr std::size_t light_style_count = 64;

/// The lines of a save's header that have a name.
struct SaveHeader {
    std::string_view comment;
    std::string_view skill;
    std::string_view map;
    std::string_view time;
};
SaveHeader save_header(const Document& save);

/// Throws an Error for a file that the engine or a compiler would refuse.
Document read_document(Source source, FileType type);

/// The file with other text for its body.
std::string with_body(const Document& document, std::string_view body);

} // namespace formats::quake
