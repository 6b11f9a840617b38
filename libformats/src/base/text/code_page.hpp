#pragma once

#include "base/io/source.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace formats {

enum class CodePage : std::uint8_t { utf8, cp1250, cp1251, cp1252, gbk };

inline constexpr std::array<std::string_view, 5> code_page_names{"utf-8", "1250", "1251", "1252", "gbk"};

std::string_view to_string(CodePage page);
/// Also takes spellings such as `cp1250`, `Windows-1250`, `UTF8` and `936`.
std::optional<CodePage> parse_code_page(std::string_view name);

/// Bytes as UTF-8. `encode` always gives the same bytes back: those that the code page leaves
/// undefined become C1 controls (as on Windows) or, in UTF-8 and GBK, U+F780 to U+F7FF.
std::string decode(std::string_view bytes, CodePage page);

struct Encoded {
    std::string bytes;
    /// Empty on success; else says which character the code page lacks.
    std::string problem;
};
/// A letter and a combining accent, as macOS and PDF files spell them, become the one letter.
Encoded encode(std::string_view text, CodePage page);

/// Valid UTF-8, or text with its byte order mark, is UTF-8. For anything else uchardet is asked.
/// Plain ASCII gives 1252, the games' own, and so does text for which it names none of ours.
CodePage detect_code_page(std::string_view bytes);

/// A file that a person wrote for us (JSON, CSV, a table, a script) as UTF-8 with no byte order
/// mark, whether it was saved as UTF-8, UTF-16 or in a Windows code page.
Source as_utf8(const Source& source, std::optional<CodePage> stated = {});

} // namespace formats
