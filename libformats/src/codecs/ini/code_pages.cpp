#include "codecs/ini/code_pages.hpp"

#include "base/utf8.hpp"
#include "codecs/ini/line.hpp"

#include <algorithm>

namespace formats::ini {

CodePage CodePages::of(std::string_view bytes) const {
    if (!is_mixed || is_ascii(bytes)) {
        return main;
    }
    if (!is_utf8(bytes)) {
        return legacy;
    }
    // Short GBK words are often valid UTF-8 by chance, but real Chinese takes three bytes a character.
    const auto starts_long_sequence = [](char byte) { return static_cast<unsigned char>(byte) >= 0xE0; };
    if (main == CodePage::gbk && std::none_of(bytes.begin(), bytes.end(), starts_long_sequence)) {
        return main;
    }
    return CodePage::utf8;
}

CodePages detect_code_pages(const Document& document, std::optional<CodePage> stated) {
    if (document.storage() != Storage::bytes) {
        return {.main = CodePage::utf8, .legacy = CodePage::utf8, .is_mixed = false};
    }
    if (stated) {
        return {.main = *stated, .legacy = *stated, .is_mixed = false};
    }
    std::string_view rest = document.body();
    if (!document.has_utf8_bom() && is_ascii(rest)) {
        return {};
    }
    std::string legacy_text;
    std::size_t legacy_lines = 0;
    std::size_t utf8_lines = 0;
    while (!rest.empty()) {
        const std::string_view line = take_line(rest);
        if (is_ascii(line)) {
            continue;
        }
        if (is_utf8(line)) {
            ++utf8_lines;
        } else {
            ++legacy_lines;
            legacy_text.append(line).append("\n");
        }
    }
    const CodePage legacy = detect_code_page(legacy_text);
    return {.main = legacy_lines > utf8_lines ? legacy : CodePage::utf8,
            .legacy = legacy,
            .is_mixed = legacy_lines > 0 && utf8_lines > 0};
}

} // namespace formats::ini
