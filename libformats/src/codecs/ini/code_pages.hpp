#pragma once

#include "base/code_page.hpp"
#include "codecs/ini/document.hpp"

#include <optional>
#include <string_view>

namespace formats::ini {

/// The engine reads bytes, so files pasted together from several editors mix UTF-8 with one other
/// code page.
struct CodePages {
    CodePage main = CodePage::cp1252;   ///< That of most lines.
    CodePage legacy = CodePage::cp1252; ///< That of the lines that are not UTF-8.
    bool is_mixed = false;

    /// The code page of a line, or of a part of one.
    [[nodiscard]] CodePage of(std::string_view bytes) const;
};

CodePages detect_code_pages(const Document& document, std::optional<CodePage> stated);

} // namespace formats::ini
