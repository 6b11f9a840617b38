#include "codecs/ini/values.hpp"

#include "base/text/numbers.hpp"
#include "base/text/text.hpp"

#include <charconv>

namespace formats::ini {
namespace {

std::optional<std::int32_t> read_hexadecimal(std::string_view digits) {
    if (starts_with_any_case(digits, "0x")) {
        digits.remove_prefix(2);
    }
    std::uint32_t number = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), number, 16).ec != std::errc{}) {
        return std::nullopt;
    }
    return static_cast<std::int32_t>(number);
}

} // namespace

std::optional<bool> read_bool(std::string_view text) {
    switch (text.empty() ? '\0' : to_upper(text.front())) {
    case 'Y':
    case 'T':
    case '1':
        return true;
    case 'N':
    case 'F':
    case '0':
        return false;
    default:
        return std::nullopt;
    }
}

std::optional<std::int32_t> read_integer(std::string_view text, NumberReader reader) {
    if (text.starts_with('$')) {
        text.remove_prefix(1);
        if (reader != NumberReader::phobos) {
            return read_hexadecimal(text);
        }
    } else if (ends_with_any_case(text, "h")) {
        return read_hexadecimal(text);
    }
    const auto number = leading_integer(text);
    if (number.length == 0 && reader == NumberReader::phobos) {
        return std::nullopt;
    }
    return number.value;
}

std::optional<double> read_real(std::string_view text, NumberReader reader) {
    const auto number = leading_real(text);
    if (number.length == 0 && reader != NumberReader::original) {
        return std::nullopt;
    }
    const bool is_percentage = text.find('%') != std::string_view::npos;
    return static_cast<float>(is_percentage ? number.value / 100 : number.value);
}

std::string_view cut_to(std::string_view text, std::size_t length) {
    return length == 0 || text.size() <= length ? text : trim(text.substr(0, length));
}

std::vector<std::string_view> read_list(std::string_view text) {
    return split_words(text, ",");
}

bool is_none(std::string_view name) {
    return equal_any_case(name, "none") || equal_any_case(name, "<none>");
}

} // namespace formats::ini
