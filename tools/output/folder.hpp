#pragma once

#include "base/io/sink.hpp"
#include <formats/dump.hpp>

namespace modfile {

void write_folder_text(const formats::FolderSummary& summary, formats::Sink& out);
void write_folder_json(const formats::FolderSummary& summary, formats::Sink& out);

} // namespace modfile
