#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// A date and time from 1980 to 2107 in 32 bits, to two seconds.
namespace formats::archive {

/// "2002-11-05 23:29:38", whether or not there is such a day.
std::string format_dos_time(std::uint32_t time);

/// Takes "2002-11-05", with or without "23:29" or "23:29:38" after a space or a T.
std::optional<std::uint32_t> parse_dos_time(std::string_view text);

/// None outside the range.
std::optional<std::uint32_t> to_dos_time(std::chrono::sys_seconds time);

} // namespace formats::archive
