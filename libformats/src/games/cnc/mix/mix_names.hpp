#pragma once

#include "codecs/archive/container.hpp"

namespace formats {
class Workspace;
}

namespace formats::cnc {

class MixArchive;

/// The names in the archive's own name database, as stored; none when it has no readable one.
std::vector<std::string> database_names(const Container& archive);

/// One member for each entry. A MIX stores no names, so they come from its name database, the
/// games' well-known files, and the words of the INI files in and around it. The rest get stand-ins.
std::vector<Member> name_mix_members(Workspace& workspace, const MixArchive& archive);

} // namespace formats::cnc
