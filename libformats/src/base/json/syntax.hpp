#pragma once

#include "base/io/source.hpp"

namespace formats {

/// For a text that simdjson refuses, without saying where: throws an Error at the first syntax fault.
/// If there is none, returns the text with ".0" after each integer too long for 64 bits, which is
/// how jq writes 1e20.
Source mend_or_locate_fault(const Source& source, std::size_t max_depth);

/// The line and column of a value of well-formed JSON. Values count from 0 in the order that they start.
Place locate_json_value(const Source& source, std::size_t number);

} // namespace formats
