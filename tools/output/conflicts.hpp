#pragma once

#include "base/io/sink.hpp"
#include <formats/merge.hpp>

namespace modfile {

void write_conflicts_text(formats::Sink& out, const std::vector<formats::Conflict>& conflicts);
void write_conflicts_json(formats::Sink& out, const std::vector<formats::Conflict>& conflicts);

} // namespace modfile
