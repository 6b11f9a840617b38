#pragma once

#include "base/io/sink.hpp"

#include <string>
#include <vector>

namespace formats {

using Row = std::vector<std::string>;

/// Writes rows with their columns lined up and every cell made printable.
void write_columns(Sink& out, const std::vector<Row>& rows, std::size_t indent = 0);

/// Writes a paragraph, broken at spaces to fit a terminal.
void write_wrapped(Sink& out, std::string_view text, std::size_t indent = 0);

} // namespace formats
