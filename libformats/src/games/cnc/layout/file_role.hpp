#pragma once

#include "games/cnc/layout/ini_files.hpp"
#include "games/cnc/layout/known_files.hpp"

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

inline constexpr std::string_view unrelated_reason = "not a Command & Conquer INI file";

Role guess_role(const IniFile& file);

struct RoleWords {
    std::string_view name;
    std::string reason;
};

/// For a file that no rules file loads or includes.
RoleWords describe_role(const IniFile& file, Role role);

/// The row of the client, the map editor or the settings that the file is known to belong to; else null.
const KnownFile* tool_of(const Input& input, Role role);

/// Whether most of the file's sections are types of `rules`, however wrong its keys are.
bool changes_types_of(const IniFile& file, const IniFile& rules);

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

/// Whether it is in a folder of files whose keys the CnCNet client writes into the map.
bool is_client_option(const std::string& path);

/// Whether the CnCNet client reads it and writes its keys elsewhere, so that the engine never sees the file.
bool is_merged_by_client(const std::string& path);

/// Whether it lists types, as [VehicleTypes] does.
bool has_registry(const IniFile& file);

} // namespace formats::cnc
