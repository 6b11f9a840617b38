#include "base/code_page.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

namespace formats {
namespace {

/// Calls `visit(offset)` at each byte beyond ASCII; it returns how many bytes it has dealt with.
template <class Visit> void for_each_high_byte(std::string_view bytes, Visit visit) {
    for (std::size_t offset = ascii_length(bytes); offset < bytes.size();) {
        offset += visit(offset);
        offset += ascii_length(bytes.substr(offset));
    }
}

std::uint8_t byte_at(std::string_view bytes, std::size_t offset) {
    return offset < bytes.size() ? static_cast<std::uint8_t>(bytes[offset]) : 0;
}

/// Other encodings almost never form UTF-8 by chance, so a few pasted bytes do not outvote it.
bool is_mostly_utf8(std::string_view bytes) {
    std::size_t valid = 0;
    std::size_t invalid = 0;
    for_each_high_byte(bytes, [&](std::size_t offset) {
        const std::size_t length = first_code_point(bytes.substr(offset)).length;
        ++(length == 0 ? invalid : valid);
        return length == 0 ? 1 : length;
    });
    return valid > 2 * invalid;
}

/// Everyday Chinese keeps to a few rows of GBK. Cyrillic words pair up too, but into rare rows, and
/// those of odd length leave a byte over.
bool is_mostly_gbk(std::string_view bytes) {
    std::size_t everyday = 0;
    std::size_t rare = 0;
    std::size_t invalid = 0;
    for_each_high_byte(bytes, [&](std::size_t offset) -> std::size_t {
        const std::uint8_t lead = byte_at(bytes, offset);
        const std::uint8_t trail = byte_at(bytes, offset + 1);
        if (lead == 0x80 || lead == 0xFF || trail < 0x40 || trail == 0x7F || trail == 0xFF) {
            ++invalid;
            return 1;
        }
        const bool is_everyday_row = (lead >= 0xA1 && lead <= 0xA3) || (lead >= 0xB0 && lead <= 0xD7);
        ++(is_everyday_row && trail >= 0xA1 ? everyday : rare);
        return 2;
    });
    const bool is_traditional = everyday >= 20 && everyday * 2 > rare && invalid * 50 < everyday + rare;
    return everyday > 2 * (rare + invalid) || is_traditional;
}

} // namespace

CodePage detect_single_byte_code_page(std::string_view bytes) {
    // Letters of Polish and Czech that are symbols or rare letters in 1252, and the other way round.
    constexpr std::string_view central =
        "\x8A\x8C\x8D\x8E\x8F\x9A\x9C\x9D\x9E\x9F\xA3\xA5\xAF\xB3\xB9\xBF\xEC\xF8";
    constexpr std::string_view western = "\xC4\xD6\xDC\xDF\xE0\xE4\xE7\xF6\xFC";
    std::size_t cyrillic_votes = 0;
    std::size_t latin_votes = 0;
    std::size_t central_votes = 0;
    std::size_t western_votes = 0;
    for_each_high_byte(bytes, [&](std::size_t offset) -> std::size_t {
        const std::uint8_t before = byte_at(bytes, offset - 1);
        const std::uint8_t after = byte_at(bytes, offset + 1);
        if (is_letter(static_cast<char>(before)) || is_letter(static_cast<char>(after))) {
            ++latin_votes;
            // Spanish opens a question with the byte of the Polish z with a dot.
            const bool opens_question = bytes[offset] == '\xBF' && after >= 'A' && after <= 'Z';
            central_votes += !opens_question && central.find(bytes[offset]) != std::string_view::npos ? 1 : 0;
            western_votes += western.find(bytes[offset]) != std::string_view::npos ? 1 : 0;
        } else if (byte_at(bytes, offset) >= 0xC0 && (before >= 0xC0 || after >= 0xC0)) {
            ++cyrillic_votes;
        }
        return 1;
    });
    if (cyrillic_votes > latin_votes) {
        return CodePage::cp1251;
    }
    return central_votes > western_votes ? CodePage::cp1250 : CodePage::cp1252;
}

CodePage detect_code_page(std::string_view bytes) {
    if (bytes.starts_with(utf8_bom)) {
        return CodePage::utf8;
    }
    // The byte before the first one beyond ASCII is still needed as its neighbour.
    bytes.remove_prefix(std::max<std::size_t>(ascii_length(bytes), 1) - 1);
    if (is_mostly_utf8(bytes)) {
        return CodePage::utf8;
    }
    return is_mostly_gbk(bytes) ? CodePage::gbk : detect_single_byte_code_page(bytes);
}

} // namespace formats
