#include "base/text/code_page.hpp"

#include "base/embedded.hpp"
#include "base/text/text.hpp"
#include "base/text/utf8.hpp"

#include <fmt/format.h>
#include <uchardet.h>

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

namespace formats {
namespace {

constexpr char32_t undefined = 0xFFFD;
constexpr char32_t stray_byte_base = 0xF700;
constexpr unsigned first_lead = 0x81;
constexpr unsigned first_trail = 0x40;
constexpr unsigned trail_count = 0xFF - first_trail;

/// The characters of a code page beyond ASCII, and their positions sorted by character.
struct CharacterMap {
    std::vector<char32_t> characters;
    std::vector<std::pair<char32_t, std::uint16_t>> positions;
};

CharacterMap load_map(CodePage page) {
    CharacterMap map;
    std::string_view text = embedded_file(fmt::format("code-pages/{}.txt", to_string(page))).bytes;
    for (CodePoint next = first_code_point(text); next.length != 0; next = first_code_point(text)) {
        text.remove_prefix(next.length);
        if (next.value == '\n') {
            continue;
        }
        if (next.value != undefined) {
            map.positions.emplace_back(next.value, static_cast<std::uint16_t>(map.characters.size()));
        }
        map.characters.push_back(next.value);
    }
    std::ranges::sort(map.positions);
    return map;
}

template <CodePage Page> const CharacterMap& loaded_map() {
    static const CharacterMap map = load_map(Page);
    return map;
}

const CharacterMap& map_of(CodePage page) {
    switch (page) {
    case CodePage::cp1250:
        return loaded_map<CodePage::cp1250>();
    case CodePage::cp1251:
        return loaded_map<CodePage::cp1251>();
    case CodePage::gbk:
        return loaded_map<CodePage::gbk>();
    default:
        return loaded_map<CodePage::cp1252>();
    }
}

bool stands_for_byte(char32_t c) {
    return c >= stray_byte_base + 0x80 && c <= stray_byte_base + 0xFF;
}

/// The character at the start of bytes that do not start with ASCII.
CodePoint decode_one(std::string_view bytes, CodePage page) {
    const unsigned lead = static_cast<std::uint8_t>(bytes.front());
    const CodePoint stray{stray_byte_base + lead, 1};
    if (page == CodePage::utf8) {
        const CodePoint next = first_code_point(bytes);
        return next.length == 0 || stands_for_byte(next.value) ? stray : next;
    }
    const std::vector<char32_t>& characters = map_of(page).characters;
    if (page != CodePage::gbk) {
        return {characters[lead - 0x80], 1};
    }
    const unsigned trail = bytes.size() > 1 ? static_cast<std::uint8_t>(bytes[1]) : 0;
    if (lead < first_lead || lead == 0xFF || trail < first_trail || trail == 0xFF) {
        return stray;
    }
    const char32_t character = characters[(lead - first_lead) * trail_count + trail - first_trail];
    return character == undefined ? stray : CodePoint{character, 2};
}

bool encode_one(std::string& bytes, char32_t character, CodePage page) {
    if ((page == CodePage::utf8 || page == CodePage::gbk) && stands_for_byte(character)) {
        bytes += static_cast<char>(character - stray_byte_base);
        return true;
    }
    if (page == CodePage::utf8) {
        append_utf8(bytes, character);
        return true;
    }
    const auto& positions = map_of(page).positions;
    const auto found = std::ranges::lower_bound(positions, std::pair<char32_t, std::uint16_t>(character, 0));
    if (found == positions.end() || found->first != character) {
        return false;
    }
    if (page == CodePage::gbk) {
        bytes += static_cast<char>(first_lead + found->second / trail_count);
        bytes += static_cast<char>(first_trail + found->second % trail_count);
    } else {
        bytes += static_cast<char>(0x80 + found->second);
    }
    return true;
}

/// Moves the ASCII at the start of `from` to `to`; false when nothing is left.
bool copy_ascii(std::string_view& from, std::string& to) {
    const std::size_t length = ascii_length(from);
    to += from.substr(0, length);
    from.remove_prefix(length);
    return !from.empty();
}

struct Accent {
    char32_t mark;
    std::u32string_view plain;
    std::u32string_view accented;
};

/// Unicode's decompositions of the letters in 1250, 1251 and 1252.
constexpr std::array<Accent, 12> accents{{
    {U'\u0300', U"AEIOUaeiou", U"ÀÈÌÒÙàèìòù"},
    {U'\u0301', U"AEIOUYaeiouyCcLlNnRrSsZzГКгк", U"ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹźЃЌѓќ"},
    {U'\u0302', U"AEIOUaeiou", U"ÂÊÎÔÛâêîôû"},
    {U'\u0303', U"ANOano", U"ÃÑÕãñõ"},
    {U'\u0306', U"AaУИиу", U"ĂăЎЙйў"},
    {U'\u0307', U"Zz", U"Żż"},
    {U'\u0308', U"AEIOUaeiouyYЕІеі", U"ÄËÏÖÜäëïöüÿŸЁЇёї"},
    {U'\u030A', U"AaUu", U"ÅåŮů"},
    {U'\u030B', U"OoUu", U"ŐőŰű"},
    {U'\u030C', U"CcDdEeLlNnRrSsTtZz", U"ČčĎďĚěĽľŇňŘřŠšŤťŽž"},
    {U'\u0327', U"CcSsTt", U"ÇçŞşŢţ"},
    {U'\u0328', U"AaEe", U"ĄąĘę"},
}};

/// Takes a combining accent off `rest` if it makes one letter with the character before it.
char32_t take_accent(char32_t character, std::string_view& rest) {
    const CodePoint next = first_code_point(rest);
    const auto accent = std::ranges::find(accents, next.value, &Accent::mark);
    if (accent == accents.end() || accent->plain.find(character) == std::u32string_view::npos) {
        return character;
    }
    rest.remove_prefix(next.length);
    return accent->accented[accent->plain.find(character)];
}

/// uchardet takes a second a megabyte, and lines of plain ASCII tell it nothing.
std::string lines_beyond_ascii(std::string_view text) {
    constexpr std::size_t enough = std::size_t{1} << 16;
    std::string lines;
    for (std::size_t at = ascii_length(text); at < text.size() && lines.size() < enough;
         at = ascii_length(text)) {
        const std::size_t start = text.rfind('\n', at) + 1;
        const std::size_t end = std::min(text.find('\n', at), at + enough);
        lines.append(text.substr(start, end - start)).append("\n");
        text.remove_prefix(std::min(end, text.size()));
    }
    return lines;
}

/// uchardet's names for our code pages, and for those that have most letters in the same places.
constexpr std::array<std::pair<std::string_view, CodePage>, 6> uchardet_names{{
    {"UTF-8", CodePage::utf8},
    {"WINDOWS-1250", CodePage::cp1250},
    {"ISO-8859-2", CodePage::cp1250},
    {"WINDOWS-1251", CodePage::cp1251},
    {"MAC-CYRILLIC", CodePage::cp1251},
    {"GB18030", CodePage::gbk},
}};

} // namespace

std::string_view to_string(CodePage page) {
    return code_page_names.at(static_cast<std::size_t>(page));
}

std::optional<CodePage> parse_code_page(std::string_view name) {
    for (const std::string_view prefix : {"windows", "cp", "-"}) {
        name.remove_prefix(starts_with_any_case(name, prefix) ? prefix.size() : 0);
    }
    if (has_word("utf8 65001", name)) {
        return CodePage::utf8;
    }
    if (has_word("936 gb2312", name)) {
        return CodePage::gbk;
    }
    for (std::size_t i = 0; i < code_page_names.size(); ++i) {
        if (equal_any_case(code_page_names[i], name)) {
            return static_cast<CodePage>(i);
        }
    }
    return std::nullopt;
}

std::string decode(std::string_view bytes, CodePage page) {
    std::string text;
    while (copy_ascii(bytes, text)) {
        const CodePoint next = decode_one(bytes, page);
        append_utf8(text, next.value);
        bytes.remove_prefix(next.length);
    }
    return text;
}

Encoded encode(std::string_view text, CodePage page) {
    Encoded result;
    while (!text.empty()) {
        // The last letter of ASCII may have an accent after it.
        const std::size_t plain = std::max<std::size_t>(ascii_length(text), 1) - 1;
        result.bytes += text.substr(0, plain);
        const CodePoint next = first_code_point(text.substr(plain));
        if (next.length == 0) {
            return {.problem = fmt::format("expected UTF-8 text, found {}", in_quotes(text.substr(0, 1)))};
        }
        text.remove_prefix(plain + next.length);
        const char32_t character = page == CodePage::utf8 ? next.value : take_accent(next.value, text);
        if (character < 0x80) {
            result.bytes += static_cast<char>(character);
        } else if (!encode_one(result.bytes, character, page)) {
            std::string shown;
            append_utf8(shown, character);
            return {.problem = fmt::format("code page {} has no {} (U+{:04X})", to_string(page),
                                           in_quotes(shown), static_cast<std::uint32_t>(character))};
        }
    }
    return result;
}

CodePage detect_code_page(std::string_view bytes) {
    if (is_ascii(bytes)) {
        return CodePage::cp1252;
    }
    if (bytes.starts_with(utf8_bom) || is_utf8(bytes)) {
        return CodePage::utf8;
    }
    const std::string text = lines_beyond_ascii(bytes);
    const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), uchardet_delete);
    uchardet_handle_data(detector.get(), text.data(), text.size());
    uchardet_data_end(detector.get());
    const std::string_view named = uchardet_get_charset(detector.get());
    for (const auto& [name, page] : uchardet_names) {
        if (name == named) {
            return page;
        }
    }
    return CodePage::cp1252;
}

Source as_utf8(const Source& source, std::optional<CodePage> stated) {
    if (auto text = from_utf16(source.bytes)) {
        return make_source(source.path, std::move(*text));
    }
    Source result = source;
    result.bytes.remove_prefix(source.bytes.starts_with(utf8_bom) ? utf8_bom.size() : 0);
    if (is_utf8(result.bytes)) {
        return result;
    }
    return make_source(source.path, decode(result.bytes, stated ? *stated : detect_code_page(source.bytes)));
}

} // namespace formats
