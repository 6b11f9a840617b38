#pragma once

#include "base/io/sink.hpp"
#include "base/io/source.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace formats::zengin {

inline constexpr std::string_view archive_magic = "ZenGin Archive";

enum class Encoding : std::uint8_t { ascii, binary, bin_safe };
inline constexpr std::array<std::string_view, 3> encoding_names{"ASCII", "BINARY", "BIN_SAFE"};

std::string_view to_string(Encoding encoding);
/// In any case, with or without the underscore.
std::optional<Encoding> parse_encoding(std::string_view name);

/// What the text at the top of every archive says.
struct Header {
    std::int32_t version = 1;
    Encoding encoding = Encoding::ascii;
    bool is_save = false;
    std::optional<std::string> date;
    std::optional<std::string> user;

    friend bool operator==(const Header&, const Header&) = default;
};

struct ParsedHeader {
    Header header;
    std::string_view newline = "\n";
    /// The header's own bytes. ASCII's empty line and BIN_SAFE's three numbers come after them.
    std::string_view text;
    /// The number after `objects`, with its padding; BIN_SAFE has it elsewhere.
    std::string_view count_text;
};

/// Whether the bytes start like an archive, even one that an editor has saved in Unicode.
bool has_archive_magic(std::string_view bytes);

ParsedHeader read_header(const Source& source);

/// The header as the engine writes it.
std::string header_text(const Header& header, std::uint32_t object_count, std::string_view newline);

/// An irregular header with this count in it; nothing when it does not say what `header` says.
std::optional<std::string> header_respelled(std::string_view spelling, const Header& header,
                                            std::uint32_t object_count);

} // namespace formats::zengin
