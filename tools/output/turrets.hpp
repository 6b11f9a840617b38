#pragma once

#include "base/io/sink.hpp"
#include "games/cnc/turrets/survey.hpp"

namespace modfile {

void write_turrets_text(formats::Workspace& workspace, const formats::cnc::turrets::Survey& survey,
                        formats::Sink& out);
void write_turrets_json(formats::Workspace& workspace, const formats::cnc::turrets::Survey& survey,
                        formats::Sink& out);

} // namespace modfile
