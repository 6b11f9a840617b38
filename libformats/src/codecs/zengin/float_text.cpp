#include "codecs/zengin/float_text.hpp"

#include "base/text/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

namespace formats::zengin {
namespace {

constexpr int precision = 9;
// That library works out this many digits, then rounds the digits rather than the number.
constexpr int exact_digits = 17;

/// A positive number as digits, the first of which stands for ten to the power of `exponent`.
struct Decimal {
    std::array<char, exact_digits> digits{};
    int exponent = 0;

    [[nodiscard]] char digit(int position) const {
        return position >= 0 && position < exact_digits ? digits[position] : '0';
    }
};

Decimal to_decimal(float magnitude) {
    std::array<char, max_number_length> text{};
    const auto printed = std::to_chars(text.data(), text.data() + text.size(), double{magnitude},
                                       std::chars_format::scientific, exact_digits - 1);
    Decimal decimal;
    decimal.digits[0] = text[0];
    std::copy_n(&text[2], exact_digits - 1, &decimal.digits[1]);
    const char* sign = &text[exact_digits + 2];
    std::from_chars(*sign == '+' ? sign + 1 : sign, printed.ptr, decimal.exponent);
    return decimal;
}

void round_half_up(Decimal& decimal, int kept) {
    if (kept >= exact_digits) {
        return;
    }
    const bool rounds_up = decimal.digit(kept) >= '5';
    std::fill(decimal.digits.begin() + std::max(kept, 0), decimal.digits.end(), '0');
    if (!rounds_up) {
        return;
    }
    for (int position = kept - 1; position >= 0; --position) {
        if (decimal.digits[position] != '9') {
            ++decimal.digits[position];
            return;
        }
        decimal.digits[position] = '0';
    }
    decimal.digits[0] = '1';
    ++decimal.exponent;
}

/// Writes the digits up to `last`, with the point after the one at `units`.
void write_digits(Sink& out, const Decimal& decimal, int units, int last) {
    for (int position = std::min(units, 0); position <= units; ++position) {
        out.put(decimal.digit(position));
    }
    if (last > units) {
        out.put('.');
    }
    for (int position = units + 1; position <= last; ++position) {
        out.put(decimal.digit(position));
    }
}

void write_with_exponent(Sink& out, Decimal decimal) {
    round_half_up(decimal, precision);
    int last = precision - 1;
    while (last > 0 && decimal.digits[last] == '0') {
        --last;
    }
    write_digits(out, decimal, 0, last);
    out.print("e{:+04}", decimal.exponent);
}

/// A double holds these exactly, and any whole number below the last.
constexpr auto powers_of_ten = [] {
    std::array<double, 16> powers{1};
    for (std::size_t i = 1; i < powers.size(); ++i) {
        powers[i] = powers[i - 1] * 10;
    }
    return powers;
}();

/// The general style for a magnitude that needs no exponent. A float times at most
/// 10^12 is exact in a double, so its digits are those that the library would round.
void write_everyday(Sink& out, float magnitude) {
    std::size_t decimals = 0;
    while (magnitude * powers_of_ten[decimals] < powers_of_ten[precision - 1]) {
        ++decimals;
    }
    auto digits = static_cast<std::uint32_t>((2 * (magnitude * powers_of_ten[decimals])) + 1) / 2;
    for (; decimals > 0 && digits % 10 == 0; --decimals) {
        digits /= 10;
    }
    std::array<char, max_number_length> text{};
    std::size_t start = text.size();
    for (std::size_t place = 0; digits != 0 || place <= decimals; ++place, digits /= 10) {
        if (place == decimals && place != 0) {
            text[--start] = '.';
        }
        text[--start] = static_cast<char>('0' + (digits % 10));
    }
    out.write({&text[start], text.size() - start});
}

/// Reads the likes of `-12.5` up to a space or the end. For anything else the length is 0.
Leading<float> read_plain_decimal(std::string_view text, std::size_t start) {
    const bool is_negative = start < text.size() && text[start] == '-';
    std::size_t end = start + (is_negative ? 1 : 0);
    std::uint64_t digits = 0;
    const auto take_digits = [&] {
        const std::size_t first = end;
        for (; end < text.size() && is_digit(text[end]); ++end) {
            digits = (digits * 10) + static_cast<std::uint64_t>(text[end] - '0');
        }
        return end - first;
    };
    const std::size_t wholes = take_digits();
    end += end < text.size() && text[end] == '.' ? 1 : 0;
    const std::size_t decimals = take_digits();
    if (wholes == 0 || wholes + decimals >= powers_of_ten.size() || (end < text.size() && text[end] != ' ')) {
        return {};
    }
    // The quotient is correctly rounded. Rounding it again goes wrong only midway between two floats.
    const double value = static_cast<double>(static_cast<std::int64_t>(digits)) / powers_of_ten[decimals];
    constexpr std::uint64_t midway = std::uint64_t{1} << 28;
    if (std::bit_cast<std::uint64_t>(value) % (2 * midway) == midway) {
        return {};
    }
    return {static_cast<float>(is_negative ? -value : value), end};
}

Leading<float> read_special(std::string_view text, std::size_t start, std::size_t mark) {
    std::size_t end = mark + 1;
    while (end < text.size() && (is_letter(text[end]) || is_digit(text[end]))) {
        ++end;
    }
    using Limits = std::numeric_limits<float>;
    const float value = text.substr(mark).starts_with("#INF") ? Limits::infinity() : Limits::quiet_NaN();
    return {text[start] == '-' ? -value : value, end};
}

} // namespace

void write_float(Sink& out, float value, FloatStyle style) {
    if (std::signbit(value)) {
        out.put('-');
    }
    if (!std::isfinite(value)) {
        out.write(std::isnan(value) ? "1.#QNAN" : "1.#INF");
    } else if (style == FloatStyle::fixed) {
        Decimal decimal = to_decimal(std::abs(value));
        round_half_up(decimal, decimal.exponent + 1 + precision);
        write_digits(out, decimal, decimal.exponent, decimal.exponent + precision);
    } else if (value == 0) {
        out.put('0');
    } else if (std::abs(double{value}) >= 1e-4 && std::abs(value) < 1e9F) {
        write_everyday(out, std::abs(value));
    } else {
        write_with_exponent(out, to_decimal(std::abs(value)));
    }
}

Leading<float> leading_float(std::string_view text) {
    std::size_t start = 0;
    while (start < text.size() && (text[start] == ' ' || text[start] == '\t')) {
        ++start;
    }
    if (const Leading<float> everyday = read_plain_decimal(text, start); everyday.length != 0) {
        return everyday;
    }
    float value = 0;
    const auto [end, error] = std::from_chars(text.data() + start, text.data() + text.size(), value);
    if (error != std::errc{}) {
        const auto wide = leading_real(text);
        return {static_cast<float>(wide.value), wide.length};
    }
    const auto length = static_cast<std::size_t>(end - text.data());
    if (length < text.size() && text[length] == '#') {
        return read_special(text, start, length);
    }
    return {value, length};
}

} // namespace formats::zengin
