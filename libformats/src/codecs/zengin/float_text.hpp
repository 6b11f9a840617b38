#pragma once

#include "base/io/sink.hpp"
#include "base/text/numbers.hpp"

#include <cstdint>
#include <string_view>

namespace formats::zengin {

/// The engine prints floats with `%.9g`; builds from early 2001 used `%.9f`.
enum class FloatStyle : std::uint8_t { general, fixed };

/// Spells a float as the engine's old Microsoft C library does: ties round away from zero, and
/// exponents have three digits.
void write_float(Sink& out, float value, FloatStyle style);

/// The float that the text starts with, after any blanks. Reads `1.#QNAN` and its kin too.
Leading<float> leading_float(std::string_view text);

} // namespace formats::zengin
