#pragma once

#include "base/source.hpp"

namespace formats {

/// Throws an Error at the first syntax fault. simdjson says that a text is malformed, but not where.
void locate_json_fault(const Source& source, std::size_t max_depth);

/// The line and column of a value of well-formed JSON. Values count from 0 in the order that they start.
Place locate_json_value(const Source& source, std::size_t number);

} // namespace formats
