#include "codecs/zengin/stored_value.hpp"

#include "base/io/bytes.hpp"
#include "base/text/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace formats::zengin {
namespace {

constexpr std::array<std::string_view, 13> spellings{"string", "int",    "float", "byte", "word",
                                                     "bool",   "vec3",   "color", "raw",  "rawFloat",
                                                     "enum",   "object", "opaque"};

constexpr std::uint8_t not_hex = 0x10;
constexpr auto hex_values = [] {
    std::array<std::uint8_t, 256> values{};
    for (std::size_t code = 0; code < values.size(); ++code) {
        const auto digit = std::string_view("0123456789abcdef").find(to_lower(static_cast<char>(code)));
        values[code] = digit == std::string_view::npos ? not_hex : static_cast<std::uint8_t>(digit);
    }
    return values;
}();

constexpr auto all_bytes = [] {
    std::array<char, 256> bytes{};
    for (std::size_t code = 0; code < bytes.size(); ++code) {
        bytes[code] = static_cast<char>(code);
    }
    return bytes;
}();

// Text has R, G, B, A and binary has B, G, R, A.
constexpr std::array<std::size_t, 4> channel_offsets{2, 1, 0, 3};

std::uint8_t hex_value(char digit) {
    return hex_values[static_cast<unsigned char>(digit)];
}

/// Unlike `from_hex` this takes anything, as the engine does.
void decode_hex(std::string_view text, char* out, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) {
        out[i] = static_cast<char>((hex_value(text[2 * i]) << 4) | (hex_value(text[(2 * i) + 1]) & 0xF));
    }
}

bool is_hex(const StoredValue& datum) {
    return datum.form == Form::hex || (datum.form == Form::text && datum.type == Type::raw);
}

/// Passes on each number at the start of the text, and returns what is left.
template <class Read, class Use> std::string_view each_number(std::string_view text, Read read, Use use) {
    for (auto number = read(text); number.length != 0; number = read(text)) {
        use(number.value);
        text.remove_prefix(number.length);
        if (std::ranges::all_of(text, is_blank)) {
            return {};
        }
    }
    return trim(text);
}

template <class T> void append(std::string& bytes, T value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

void write_floats(Sink& out, std::string_view bytes, FloatStyle style, bool has_last_space) {
    for (std::size_t offset = 0; offset + sizeof(float) <= bytes.size(); offset += sizeof(float)) {
        write_float(out, load<float>(bytes, offset), style);
        if (has_last_space || offset + sizeof(float) < bytes.size()) {
            out.put(' ');
        }
    }
}

} // namespace

std::string_view to_string(Type type) {
    return spellings[static_cast<std::size_t>(type)];
}

std::optional<Type> parse_type(std::string_view name) {
    const auto* const found = std::find(spellings.begin(), spellings.end(), name);
    if (found == spellings.end()) {
        return std::nullopt;
    }
    return static_cast<Type>(found - spellings.begin());
}

std::vector<std::string> type_names() {
    return {spellings.begin(), spellings.begin() + static_cast<std::ptrdiff_t>(Type::opaque)};
}

std::string color_payload(const Color& color) {
    std::string bytes(color.size(), '\0');
    for (std::size_t channel = 0; channel < color.size(); ++channel) {
        bytes[channel_offsets[channel]] = static_cast<char>(color[channel]);
    }
    return bytes;
}

Color StoredValue::color() const {
    Color levels{};
    std::size_t channel = 0;
    if (form == Form::text) {
        each_number(bytes, leading_integer, [&](std::int32_t level) {
            if (channel < levels.size()) {
                levels[channel++] = static_cast<std::uint8_t>(level);
            }
        });
    } else if (bytes.size() == levels.size()) {
        for (const std::size_t offset : channel_offsets) {
            levels[channel++] = load<std::uint8_t>(bytes, offset);
        }
    }
    return levels;
}

std::int32_t StoredValue::integer() const {
    if (is_hex(*this)) {
        std::int32_t number = 0;
        decode_hex(bytes, reinterpret_cast<char*>(&number), std::min(bytes.size() / 2, sizeof number));
        return number;
    }
    if (form == Form::text) {
        return bytes.size() == 1 && is_digit(bytes[0]) ? bytes[0] - '0' : leading_integer(bytes).value;
    }
    if (type == Type::real) {
        const float number = real();
        constexpr float limit = 2e9F;
        return std::abs(number) < limit ? static_cast<std::int32_t>(number) : 0;
    }
    switch (bytes.size()) {
    case sizeof(std::uint8_t):
        // BINARY stores the engine's "true" of -1 as 0xFF.
        return type == Type::boolean ? int{load<std::int8_t>(bytes)} : int{load<std::uint8_t>(bytes)};
    case sizeof(std::uint16_t):
        return load<std::uint16_t>(bytes);
    case sizeof(std::int32_t):
        return load<std::int32_t>(bytes);
    default:
        return 0;
    }
}

float StoredValue::real() const {
    if (is_whole_number(type)) {
        return static_cast<float>(integer());
    }
    float number = 0;
    floats({&number, 1});
    return number;
}

Vec3 StoredValue::vec3() const {
    std::array<float, 3> numbers{};
    floats(numbers);
    return {numbers[0], numbers[1], numbers[2]};
}

std::size_t StoredValue::floats(std::span<float> out) const {
    auto* const out_bytes = reinterpret_cast<char*>(out.data());
    if (is_hex(*this)) {
        const std::size_t count = bytes.size() / (2 * sizeof(float));
        decode_hex(bytes, out_bytes, std::min(count, out.size()) * sizeof(float));
        return count;
    }
    if (form == Form::binary) {
        const std::size_t count = bytes.size() / sizeof(float);
        std::copy_n(bytes.data(), std::min(count, out.size()) * sizeof(float), out_bytes);
        return count;
    }
    std::size_t count = 0;
    each_number(bytes, leading_float, [&](float number) {
        if (count < out.size()) {
            out[count] = number;
        }
        ++count;
    });
    return count;
}

std::vector<float> StoredValue::floats() const {
    std::vector<float> numbers(floats({}));
    floats(numbers);
    return numbers;
}

std::string_view StoredValue::payload(std::string& scratch) const {
    if (type == Type::string || (form == Form::binary && !is_whole_number(type))) {
        return bytes;
    }
    scratch.clear();
    if (is_whole_number(type)) {
        append(scratch, integer());
    } else if (is_hex(*this)) {
        scratch.resize(bytes.size() / 2);
        decode_hex(bytes, scratch.data(), scratch.size());
    } else if (type == Type::color) {
        scratch = color_payload(color());
    } else {
        each_number(bytes, leading_float, [&](float number) { append(scratch, number); });
        if (type != Type::raw_floats) {
            scratch.resize((type == Type::vec3 ? 3 : 1) * sizeof(float));
        }
    }
    return scratch;
}

bool StoredValue::is_well_formed() const {
    if (form == Form::binary || type == Type::string || type == Type::object) {
        return true;
    }
    if (is_hex(*this)) {
        const std::string_view digits = trim(bytes);
        unsigned bits = 0;
        for (const char digit : digits) {
            bits |= hex_value(digit);
        }
        return digits.size() % 2 == 0 && (bits & not_hex) == 0;
    }
    if (is_whole_number(type)) {
        return (bytes.size() == 1 && is_digit(bytes[0])) || parse_integer(trim(bytes)).has_value();
    }
    std::size_t count = 0;
    const auto tally = [&](auto) { ++count; };
    if (type == Type::color) {
        return each_number(bytes, leading_integer, tally).empty() && count == channel_offsets.size();
    }
    return each_number(bytes, leading_float, tally).empty() &&
           (type == Type::raw_floats || count == (type == Type::vec3 ? 3U : 1U));
}

StoredValue small_number(Type type, std::uint8_t number) {
    return {{&all_bytes[number], 1}, type, Form::binary};
}

void write_text(Sink& out, const StoredValue& datum, FloatStyle style) {
    std::string scratch;
    if (datum.form == Form::text || datum.type == Type::string || datum.type == Type::opaque) {
        out.write(datum.bytes);
    } else if (is_whole_number(datum.type)) {
        const fmt::format_int digits(datum.integer());
        out.write({digits.data(), digits.size()});
    } else if (datum.type == Type::raw) {
        out.write(to_hex(datum.payload(scratch)));
    } else if (datum.type == Type::color) {
        out.print("{}", fmt::join(datum.color(), " "));
    } else {
        write_floats(out, datum.payload(scratch), style, datum.type == Type::raw_floats);
    }
}

} // namespace formats::zengin
