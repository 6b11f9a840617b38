#include "base/io/bytes.hpp"

#include "base/text/text.hpp"

#include <array>

namespace formats {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";
constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::uint8_t not_a_digit = 0xFF;

constexpr std::array<std::uint8_t, 256> digit_values(std::string_view digits) {
    std::array<std::uint8_t, 256> values{};
    values.fill(not_a_digit);
    for (std::size_t i = 0; i < digits.size(); ++i) {
        values[static_cast<std::uint8_t>(digits[i])] = static_cast<std::uint8_t>(i);
    }
    return values;
}

} // namespace

std::uint32_t ByteReader::count(std::string_view what, std::uint64_t item_size) {
    const std::size_t start = offset_;
    const auto stated = read<std::uint32_t>(what);
    if (item_size != 0 && stated > remaining() / item_size) {
        fail(start,
             fmt::format("{} is {}, but the file has room for {}", what, stated, remaining() / item_size));
    }
    return stated;
}

void ByteReader::seek(std::uint64_t offset, std::string_view what) {
    if (offset > bytes_.size()) {
        fail(offset_, fmt::format("expected {} at offset {:#x}, but the file has only {}", what, offset,
                                  counted(bytes_.size(), "byte")));
    }
    offset_ = static_cast<std::size_t>(offset);
}

void ByteReader::fail(std::uint64_t offset, std::string message) const {
    throw Error(binary_place(path_, offset), std::move(message));
}

void ByteReader::fail_cut_short(std::uint64_t count, std::string_view what) const {
    const std::string found = bytes_.empty() ? "an empty file"
                              : remaining() == 0
                                  ? "the end of the file"
                                  : fmt::format("only {} before the end of the file", remaining());
    fail(offset_, fmt::format("expected {} for {}, found {}", counted(count, "byte"), what, found));
}

std::string to_hex(std::string_view bytes) {
    std::string text(bytes.size() * 2, '0');
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const auto byte = static_cast<std::uint8_t>(bytes[i]);
        text[2 * i] = hex_digits[byte >> 4];
        text[2 * i + 1] = hex_digits[byte & 15];
    }
    return text;
}

std::optional<std::string> from_hex(std::string_view text) {
    static constexpr auto values = digit_values(hex_digits);
    if (text.size() % 2 != 0) {
        return std::nullopt;
    }
    std::string bytes(text.size() / 2, '\0');
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const std::uint8_t high = values[static_cast<std::uint8_t>(to_lower(text[2 * i]))];
        const std::uint8_t low = values[static_cast<std::uint8_t>(to_lower(text[2 * i + 1]))];
        if (high == not_a_digit || low == not_a_digit) {
            return std::nullopt;
        }
        bytes[i] = static_cast<char>(high << 4 | low);
    }
    return bytes;
}

void write_base64(Sink& out, std::string_view bytes) {
    for (std::size_t i = 0; i < bytes.size(); i += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - i);
        std::uint32_t group = 0;
        for (std::size_t k = 0; k < count; ++k) {
            group |= std::uint32_t{static_cast<std::uint8_t>(bytes[i + k])} << (16 - 8 * k);
        }
        char* digits = out.reserve(4);
        for (std::size_t k = 0; k < 4; ++k) {
            digits[k] = k <= count ? base64_digits[group >> (18 - 6 * k) & 63] : '=';
        }
        out.commit(4);
    }
}

std::optional<std::string> from_base64(std::string_view text) {
    static constexpr auto values = digit_values(base64_digits);
    if (text.size() % 4 != 0) {
        return std::nullopt;
    }
    text.remove_suffix(text.ends_with("==") ? 2 : static_cast<std::size_t>(text.ends_with('=')));
    std::string bytes(text.size() * 3 / 4, '\0');
    std::size_t written = 0;
    std::uint32_t bits = 0;
    int bit_count = 0;
    for (const char digit : text) {
        const std::uint8_t value = values[static_cast<std::uint8_t>(digit)];
        if (value == not_a_digit) {
            return std::nullopt;
        }
        bits = bits << 6 | value;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[written++] = static_cast<char>(bits >> bit_count);
        }
    }
    return bytes;
}

} // namespace formats
