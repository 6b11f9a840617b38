#pragma once

#include "games/cnc/checks/inspection.hpp"

namespace formats::cnc {

/// The rules sections of the inspected layers that the engine never opens, and nothing inherits.
std::vector<const Section*> unread_sections(const Inspection& inspection);

/// The IDs of the types of a kind, or of the kinds below it, that have a section.
NearNames defined_ids(const Mod& mod, Kind kind);

} // namespace formats::cnc
