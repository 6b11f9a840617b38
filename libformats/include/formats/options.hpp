#pragma once

#include <optional>
#include <string>
#include <vector>

namespace formats {

/// What the command line's options of the same names say. What is left empty comes from the nearest
/// modfile.ini, or is detected.
struct Options {
    std::string engine;                 ///< Such as "ts" or "yr".
    std::string codepage;               ///< "1250", "1251", "1252", "gbk" or "utf-8".
    std::vector<std::string> game_dirs; ///< Folders with the game's own files.
    std::vector<std::string> bases{};   ///< The rules files that overlays and maps apply to.
    std::vector<std::string> tables{};  ///< Tables of the mod's own INI keys or ZenGin classes.
    /// A file of findings for `validate` to leave out. An empty path switches off that of modfile.ini.
    std::optional<std::string> baseline{};
};

} // namespace formats
