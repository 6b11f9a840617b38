#include "codecs/archive/dos_time.hpp"

#include "base/text/numbers.hpp"
#include "base/text/text.hpp"

#include <fmt/format.h>

#include <array>

namespace formats::archive {
namespace {

namespace chrono = std::chrono;

constexpr int first_year = 1980;
constexpr int last_year = first_year + 127;

} // namespace

std::string format_dos_time(std::uint32_t time) {
    return fmt::format("{}-{:02}-{:02} {:02}:{:02}:{:02}", first_year + (time >> 25U), (time >> 21U) & 15U,
                       (time >> 16U) & 31U, (time >> 11U) & 31U, (time >> 5U) & 63U, (time & 31U) * 2);
}

std::optional<std::uint32_t> parse_dos_time(std::string_view text) {
    constexpr std::array<int, 6> limits{last_year, 12, 31, 23, 59, 59};
    const std::vector<std::string_view> words = split_words(text, "-: T");
    if (words.size() != 3 && words.size() != 5 && words.size() != 6) {
        return std::nullopt;
    }
    std::array<int, 6> parts{};
    for (std::size_t index = 0; index < words.size(); ++index) {
        const auto part = parse_integer(words[index]);
        if (!part || *part > limits[index]) {
            return std::nullopt;
        }
        parts[index] = static_cast<int>(*part);
    }
    const auto [year, month, day, hour, minute, second] = parts;
    const chrono::year_month_day date = chrono::year(year) / month / day;
    if (!date.ok()) {
        return std::nullopt;
    }
    return to_dos_time(chrono::sys_days(date) + chrono::hours(hour) + chrono::minutes(minute) +
                       chrono::seconds(second));
}

std::optional<std::uint32_t> to_dos_time(chrono::sys_seconds time) {
    const auto midnight = chrono::floor<chrono::days>(time);
    const chrono::year_month_day date(midnight);
    const int year = static_cast<int>(date.year());
    if (year < first_year || year > last_year) {
        return std::nullopt;
    }
    const auto seconds = static_cast<std::uint32_t>((time - midnight).count());
    const std::uint32_t day = (static_cast<std::uint32_t>(year - first_year) << 9U) |
                              (static_cast<unsigned>(date.month()) << 5U) | static_cast<unsigned>(date.day());
    return (day << 16U) | ((seconds / 3600) << 11U) | ((seconds / 60 % 60) << 5U) | (seconds % 60 / 2);
}

} // namespace formats::archive
