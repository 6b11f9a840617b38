#pragma once

#include "games/cnc/engine.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Where the engines look for archives.
namespace formats {
class Project;
}

namespace formats::cnc {

struct MountedName {
    std::string name;
    bool is_cached =
        false; ///< Loaded into memory whole, which is when the game checks its size and checksum.
};

/// The archives that an engine opens, or that any does; of two with one file, the earlier wins.
std::vector<MountedName> mounted_names(std::optional<Engine> engine);

/// `INI` and `MIX`, which the CnCNet client adds to the folders that the game searches.
bool is_client_folder(std::string_view name);

/// The folder on disk that holds a mod, from a folder or an archive of it.
std::string mod_root(Project& project, const std::string& place);

} // namespace formats::cnc
