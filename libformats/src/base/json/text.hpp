#pragma once

#include "base/json/reader.hpp"

namespace formats {

/// A value as it would be typed on the command line: an array with commas, an object as `key=value`
/// words. Throws an Error for null.
std::string typed_text(const JsonValue& value);

} // namespace formats
