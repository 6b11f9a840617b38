#pragma once

#include "base/io/sink.hpp"
#include <formats/turrets.hpp>

namespace modfile {

void write_turrets_text(const formats::TurretsResult& result, formats::Sink& out);

} // namespace modfile
