#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace formats {
class Workspace;
}

// What tells the names of a MIX's members when it has no name database.
namespace formats::cnc {

class MixArchive;

/// "vxl", "hva", "mix" or "ini"; empty for anything else, and for a damaged entry.
std::string_view extension_by_content(const MixArchive& archive, std::size_t index);

/// The section names and values, in lower case and sorted, of the INI files inside the archive and
/// beside it, and of the rules and art in the archives beside it.
std::vector<std::string> ini_words_around(Workspace& workspace, const MixArchive& archive);

} // namespace formats::cnc
