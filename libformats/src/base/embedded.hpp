#pragma once

#include "base/io/source.hpp"

#include <string_view>

namespace formats {

/// A `.tsv` or `.txt` file of schemas/, compiled into the library: `embedded_file("cnc/keys.tsv")`.
Source embedded_file(std::string_view name);

} // namespace formats
