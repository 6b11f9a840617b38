#pragma once

#include "games/cnc/layout/ini_files.hpp"

// What an INI file is for, as far as the file alone can tell.
namespace formats::cnc {

enum class Role : std::uint8_t {
    rules, ///< A whole rules file.
    art,
    map,
    companion, ///< Sounds, AI teams and the like: the engine's INI reader, but no rules.
    fragment,  ///< Some rules: an include, an expansion, a game mode or option.
    unrelated,
};

Role guess_role(IniFiles& store, const IniFile& file);

/// Whether most of the file's sections are types of `rules`, however wrong its keys are.
bool changes_types_of(IniFiles& store, const IniFile& file, const IniFile& rules);

bool is_map(const IniFile& file);

/// Whether it has all that a game needs, whatever it is called.
bool is_whole_rules(const IniFile& file);

/// Whether only these games have a section of this name.
bool is_telltale_section(std::string_view name);

/// Whether a map or a game option has this section for the scenario, which reads it by itself.
bool is_scenario_section(std::string_view name);

/// Whether it is called rules.ini or rulesmd.ini.
bool has_rules_name(std::string_view path);

/// Whether its name has `rules` in it, as copies and variants have.
bool is_called_like_rules(std::string_view path);

/// Whether the engine loads a file of this name, so that it cannot be another program's.
bool has_game_file_name(std::string_view path);

/// Whether the CnCNet client reads it and writes its keys into the map, so that the engine never sees the
/// file.
bool is_merged_by_client(std::string_view path);

/// Whether it lists types, as [VehicleTypes] does.
bool has_registry(const IniFile& file);

} // namespace formats::cnc
