#pragma once

#include "command.hpp"

namespace modfile {

void write_overview(formats::Sink& out, const std::vector<Command>& commands);
void write_help(formats::Sink& out, const Command& command);

} // namespace modfile
