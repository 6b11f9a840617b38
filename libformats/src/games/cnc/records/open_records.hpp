#pragma once

#include "games/cnc/layout/ini_files.hpp"
#include "games/cnc/records/mod_records.hpp"
#include "games/cnc/records/section_records.hpp"

namespace formats::cnc {

/// One view for each input.
std::vector<std::unique_ptr<SectionRecords>> open_sections(IniFiles& store, std::span<const Input> inputs);

/// One view for each mod. Each overlay that is named gets a view of the mod with it on top.
std::vector<std::unique_ptr<ModRecords>> open_mods(IniFiles& store, std::span<const Input> inputs);

} // namespace formats::cnc
