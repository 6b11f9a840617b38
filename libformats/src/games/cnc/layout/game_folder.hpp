#pragma once

#include "games/cnc/layout/ini_files.hpp"

// Where the game would be started, and where it looks for INI files from there.
namespace formats::cnc {

/// The game's folder, from a folder or an archive that holds some of its INI files.
std::string game_folder(Workspace& workspace, std::string_view inside);

/// The folders on disk that hold the INI files of the game in `folder`. The first to have a name wins.
std::vector<std::string> search_folders(Workspace& workspace, const std::string& folder);

/// The loose file of that name in the search folders; null when there is none.
IniFilePtr find_searched(IniFiles& store, const std::string& folder, std::string_view name);

/// The mod's own rules for the game in `folder`, loose or in an archive, trying the folder `first` first.
IniFilePtr find_rules(IniFiles& store, const std::string& first, const std::string& folder);

/// The folder of an overlay, and those above it that could be its game's.
std::vector<std::string> folders_above(std::string_view folder);

/// The INI files and maps that could belong to the game in `folder`.
std::vector<Input> ini_files_below(IniFiles& store, const std::string& folder);

/// A value in the OPENTS.INI of the game in `folder`; empty when there is none.
std::string opents_setting(Workspace& workspace, const std::string& folder, std::string_view section,
                           std::string_view key);

/// The same text however the folder is spelt. It ends with a slash.
std::string real_folder(std::string_view folder);

} // namespace formats::cnc
