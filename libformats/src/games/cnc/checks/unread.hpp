#pragma once

#include "games/cnc/checks/inspection.hpp"

namespace formats::cnc {

/// The rules sections of the inspected layers that the engine never opens, and nothing inherits.
std::vector<const Section*> unread_sections(const Inspection& inspection);

/// The IDs of the types of a kind, or of the kinds below it, that have a section.
NearNames defined_ids(const Mod& mod, Kind kind);

/// How many of a rules section's keys the engine reads for a kind.
std::ptrdiff_t count_keys_of(const Mod& mod, const Section& section, Kind kind);

} // namespace formats::cnc
