#include "codecs/quake/draft.hpp"

#include "base/text/text.hpp"

#include <fmt/format.h>

namespace formats::quake {
namespace {

Document read_one_entity(std::string text, FileType type) {
    Document document =
        read_document(make_source("", std::move(text)), type == FileType::map ? type : FileType::ent);
    if (document.entities.size() != 1) {
        throw Error(fmt::format("expected one entity, found {}", document.entities.size()));
    }
    return document;
}

} // namespace

std::string pair_text(std::string_view key, std::string_view value) {
    return fmt::format(R"("{}" "{}")", key, value);
}

bool is_writable(std::string_view key, std::string_view value, FileType type) {
    const std::string line = pair_text(key, value) + "\n";
    Lexer lexer(line, type);
    const auto reads_as = [&](std::string_view wanted) {
        const auto token = lexer.next();
        return token && token->in(line) == wanted && !lexer.is_brace(*token, '}');
    };
    return line.find('\0') == std::string::npos && !key.ends_with(' ') && reads_as(key) && reads_as(value);
}

Range whole_lines(std::string_view text, Range range) {
    const std::size_t before = text.substr(0, range.begin).find_last_not_of(" \t");
    const std::size_t after = text.find_first_not_of(" \t\r", range.end);
    if (before == text.npos || after == text.npos || text[before] != '\n' || text[after] != '\n') {
        return range;
    }
    return {static_cast<std::uint32_t>(before + 1), static_cast<std::uint32_t>(after + 1)};
}

DocumentDraft::DocumentDraft(std::string text, FileType type, std::string_view line_end)
    : document_(read_one_entity(std::move(text), type)),
      line_end_(document_.line_end() == "\r\n" ? "\r\n" : line_end) {}

std::vector<std::string> DocumentDraft::keys() const {
    std::vector<std::string> names;
    for (const Pair* pair : document_.effective_pairs(entity())) {
        names.emplace_back(document_.key(*pair));
    }
    return names;
}

std::optional<std::string> DocumentDraft::get(std::string_view key) const {
    const Pair* pair = document_.find(entity(), key);
    return pair == nullptr ? std::nullopt : std::optional(std::string(document_.value(*pair)));
}

std::vector<std::string> DocumentDraft::brushes() const {
    const std::vector<std::string_view> texts = document_.brushes_of(entity());
    return {texts.begin(), texts.end()};
}

Replacement DocumentDraft::removal(std::size_t begin, std::size_t end) const {
    const Range lines =
        whole_lines(text(), {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)});
    return {lines.begin, lines.end - lines.begin, ""};
}

/// A comment at the end of the line stays with that line.
Replacement DocumentDraft::line_after(std::size_t offset, std::string_view line) const {
    const std::size_t end = text().find('\n', offset);
    const std::string_view rest = trim(text().substr(offset, end - offset));
    if (end != std::string_view::npos && (rest.empty() || rest.starts_with("//"))) {
        return {end + 1, 0, fmt::format("{}{}", line, line_end_)};
    }
    return {offset, 0, fmt::format("{0}{1}{0}", line_end_, line)};
}

void DocumentDraft::change(std::vector<Replacement> edits) {
    document_ = read_one_entity(replace_ranges(text(), std::move(edits)), document_.type);
}

void DocumentDraft::set(std::string_view key, std::string_view value) {
    const Pair* old = document_.find(entity(), key);
    if (old != nullptr && document_.value(*old) == value) {
        return;
    }
    if (is_writable(key, value, document_.type)) {
        const std::span<const Pair> pairs = document_.pairs_of(entity());
        const std::size_t last = pairs.empty() ? entity().text.begin + 1 : pairs.back().value.end();
        change({old == nullptr ? line_after(last, pair_text(key, value))
                               : Replacement{old->value.begin(), old->value.end() - old->value.begin(),
                                             fmt::format(R"("{}")", value)}});
    }
    if (get(key) != value) {
        throw Error(
            fmt::format("expected a key and a value with no quote or NUL in them and no '}}' in front, "
                        "found {} and {}",
                        in_quotes(key), in_quotes(value)));
    }
}

void DocumentDraft::unset(std::string_view key) {
    std::vector<Replacement> edits;
    for (const Pair& pair : document_.pairs_of(entity())) {
        if (document_.key(pair) == key) {
            edits.push_back(removal(pair.key.begin(), pair.value.end()));
        }
    }
    change(std::move(edits));
}

void DocumentDraft::set_brushes(const std::vector<std::string>& brushes) {
    const std::vector<Range>& old = document_.brushes;
    std::vector<Replacement> edits;
    for (std::size_t i = 0; i < old.size(); ++i) {
        edits.push_back(i < brushes.size() ? Replacement{old[i].begin, old[i].end - old[i].begin, brushes[i]}
                                           : removal(old[i].begin, old[i].end));
    }
    for (std::size_t i = old.size(); i < brushes.size(); ++i) {
        edits.push_back({entity().text.end - 1U, 0, brushes[i] + std::string(line_end_)});
    }
    change(std::move(edits));
    if (document_.brushes.size() != brushes.size()) {
        throw Error("expected brushes in a .map only, each between '{' and '}'");
    }
}

} // namespace formats::quake
