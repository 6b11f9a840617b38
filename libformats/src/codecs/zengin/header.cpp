#include "codecs/zengin/header.hpp"

#include "base/text/numbers.hpp"
#include "base/text/text.hpp"
#include "base/text/utf8.hpp"

#include <algorithm>

namespace formats::zengin {
namespace {

constexpr std::size_t count_width = 9;
constexpr std::size_t max_header_lines = 32;

bool is_utf16_archive(std::string_view bytes) {
    const auto text = from_utf16(bytes.substr(0, 2 * (archive_magic.size() + 1)));
    return text && text->ends_with(archive_magic);
}

class HeaderReader {
public:
    explicit HeaderReader(const Source& source) : source_(source) {}

    ParsedHeader read() {
        check_magic();
        next_line("'ver 1'");
        if (source_.bytes.substr(0, offset_).ends_with("\r\n")) {
            parsed_.newline = "\r\n";
        }
        read_block();
        if (!has_encoding_) {
            fail("expected ASCII, BINARY or BIN_SAFE in the header, found none of them");
        }
        const Encoding encoding = parsed_.header.encoding;
        if (encoding != Encoding::ascii && parsed_.newline != "\n") {
            fail("this binary archive has CRLF line ends, so it was converted as if it were text: "
                 "restore it, and mark it '-text' in .gitattributes");
        }
        if (encoding != Encoding::bin_safe && !has_count_) {
            read_count_block();
        }
        if (encoding == Encoding::binary && !next_line("an empty line").empty()) {
            fail("expected an empty line after the header");
        }
        parsed_.text = source_.bytes.substr(0, offset_);
        return parsed_;
    }

private:
    [[noreturn]] void fail(std::string message) const {
        throw Error(text_place(source_, line_start_), std::move(message));
    }

    void check_magic() const {
        if (is_utf16_archive(source_.bytes)) {
            fail("the archive is saved as UTF-16, which the game cannot read: save it as ANSI");
        }
        if (!has_archive_magic(source_.bytes)) {
            const std::string found =
                source_.bytes.empty() ? "an empty file" : in_quotes(source_.bytes.substr(0, 20));
            fail(fmt::format("expected '{}', found {}", archive_magic, found));
        }
    }

    std::string_view next_line(std::string_view what) {
        line_start_ = offset_;
        const std::size_t end = source_.bytes.find('\n', offset_);
        if (end == std::string_view::npos) {
            if (source_.bytes.find("\rver ", offset_) != std::string_view::npos) {
                fail("the lines end in CR alone, which the game cannot read: save the file with LF or CRLF");
            }
            fail(fmt::format("the header is cut short: expected {}", what));
        }
        offset_ = end + 1;
        const std::string_view line = source_.bytes.substr(line_start_, end - line_start_);
        return line.ends_with('\r') ? line.substr(0, line.size() - 1) : line;
    }

    void read_block() {
        for (std::size_t count = 0; count < max_header_lines; ++count) {
            const std::string_view line = next_line("'END'");
            if (trim(line) == "END") {
                return;
            }
            read_setting(line);
        }
        fail("expected 'END' to close the header");
    }

    void read_count_block() {
        const std::string_view line = next_line("'objects N'");
        read_setting(line);
        if (!has_count_) {
            fail(fmt::format("expected 'objects N', found {}", in_quotes(line)));
        }
        if (const std::string_view end = next_line("'END'"); trim(end) != "END") {
            fail(fmt::format("expected 'END', found {}", in_quotes(end)));
        }
    }

    void read_setting(std::string_view line) {
        const std::string_view name = line.substr(0, line.find(' '));
        const std::string_view value = line.substr(std::min(name.size() + 1, line.size()));
        Header& header = parsed_.header;
        if (name == "ver") {
            header.version = leading_integer(value).value;
        } else if (name == "saveGame") {
            header.is_save = leading_integer(value).value != 0;
        } else if (name == "date") {
            header.date = value;
        } else if (name == "user") {
            header.user = value;
        } else if (name == "objects") {
            parsed_.count_text = value;
            has_count_ = true;
        } else if (const auto encoding = parse_encoding(trim(line))) {
            header.encoding = *encoding;
            has_encoding_ = true;
        }
    }

    const Source& source_;
    ParsedHeader parsed_;
    std::size_t offset_ = 0;
    std::size_t line_start_ = 0;
    bool has_encoding_ = false;
    bool has_count_ = false;
};

} // namespace

std::string_view to_string(Encoding encoding) {
    return encoding_names[static_cast<std::size_t>(encoding)];
}

std::optional<Encoding> parse_encoding(std::string_view name) {
    for (std::size_t i = 0; i < encoding_names.size(); ++i) {
        if (equal_any_case(name, encoding_names[i])) {
            return static_cast<Encoding>(i);
        }
    }
    return equal_any_case(name, "binsafe") ? std::optional(Encoding::bin_safe) : std::nullopt;
}

bool has_archive_magic(std::string_view bytes) {
    const std::size_t start = bytes.starts_with(utf8_bom) ? utf8_bom.size() : 0;
    return bytes.substr(start).starts_with(archive_magic) || is_utf16_archive(bytes);
}

ParsedHeader read_header(const Source& source) {
    return HeaderReader(source).read();
}

std::string header_text(const Header& header, std::uint32_t object_count, std::string_view newline) {
    const bool is_bin_safe = header.encoding == Encoding::bin_safe;
    std::vector<std::string> lines{std::string(archive_magic), fmt::format("ver {}", header.version),
                                   is_bin_safe ? "zCArchiverBinSafe" : "zCArchiverGeneric",
                                   std::string(to_string(header.encoding)),
                                   header.is_save ? "saveGame 1" : "saveGame 0"};
    if (header.date) {
        lines.push_back("date " + *header.date);
    }
    if (header.user) {
        lines.push_back("user " + *header.user);
    }
    lines.emplace_back("END");
    if (!is_bin_safe) {
        lines.push_back(fmt::format("objects {:<{}}", object_count, count_width));
        lines.emplace_back("END");
    }
    if (header.encoding == Encoding::binary) {
        lines.emplace_back();
    }
    return join(lines, newline).append(newline);
}

std::optional<std::string> header_respelled(std::string_view spelling, const Header& header,
                                            std::uint32_t object_count) {
    const ParsedHeader parsed = read_header({.path = "header_text", .bytes = spelling});
    if (parsed.header != header) {
        return std::nullopt;
    }
    std::string text(parsed.text);
    const auto stated = static_cast<std::uint32_t>(leading_integer(parsed.count_text).value);
    if (header.encoding != Encoding::bin_safe && stated != object_count) {
        const std::size_t width = parsed.count_text.ends_with(' ') ? parsed.count_text.size() : 0;
        text.replace(parsed.count_text.data() - spelling.data(), parsed.count_text.size(),
                     fmt::format("{:<{}}", object_count, width));
    }
    return text;
}

} // namespace formats::zengin
