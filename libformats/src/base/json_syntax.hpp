#pragma once

#include "base/source.hpp"

namespace formats {

/// Throws an Error at the first syntax fault. simdjson says that a text is malformed, but not where.
void locate_json_fault(const Source& source, std::size_t max_depth);

} // namespace formats
