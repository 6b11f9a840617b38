#pragma once

#include "games/cnc/layout/ini_files.hpp"

#include <span>

// Repositories hold more rules files than mods. These choose between them.
namespace formats::cnc {

/// A rules file and where it lies, in words that do not depend on how its path is spelt.
struct PlacedRules {
    IniFilePtr file;
    std::string real_path;
    std::string game_folder;
    std::string real_game_folder; ///< Ends with a slash.
    std::size_t search_order = 0; ///< Of two in one game's folder, the game reads the lower.
};

PlacedRules place_rules(IniFiles& store, const IniFilePtr& file);

/// Puts each before any that could be a copy or an excerpt of it.
void sort_likeliest_first(std::vector<PlacedRules>& rules);

/// Whether `spare` is called like a copy and lies in the game folder of `rules`.
bool is_backup_of(const PlacedRules& spare, const PlacedRules& rules);

/// Whether the game finds `rules` under the name that both have.
bool is_hidden_by(const PlacedRules& spare, const PlacedRules& rules);

/// Whether `part` adds to `rules` in the syntax of an included file, and could not stand in their place.
bool is_excerpt_of(const PlacedRules& part, const PlacedRules& rules);

struct NearestRules {
    const PlacedRules* best = nullptr;  ///< Null only when there are none at all.
    const PlacedRules* rival = nullptr; ///< One that is as near, but less likely.
};

NearestRules nearest_rules(std::span<const PlacedRules> rules, const IniFile& overlay);

} // namespace formats::cnc
