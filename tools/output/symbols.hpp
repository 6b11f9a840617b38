#pragma once

#include "base/io/sink.hpp"
#include <formats/refs.hpp>

namespace modfile {

/// Each symbol with its definitions and uses, a line each.
void write_symbols_text(formats::Sink& out, const formats::RefsResult& result);
/// A line for each symbol.
void write_symbols_table(formats::Sink& out, const formats::RefsResult& result);
void write_symbols_json(formats::Sink& out, const formats::RefsResult& result);
void write_symbols_dot(formats::Sink& out, const formats::RefsResult& result);

} // namespace modfile
