#pragma once

#include "games/cnc/layout/detect_engine.hpp"
#include "games/cnc/rules/mod.hpp"

#include <span>

// From the files that a user gave to the mods that they belong to.
namespace formats::cnc {

/// The files of one mod, before they are merged.
struct ModFiles {
    std::vector<IniFilePtr> rules;    ///< The base, then the expansions that the engine loads by name.
    std::vector<IniFilePtr> art;      ///< Empty when it has none.
    std::vector<IniFilePtr> overlays; ///< Game modes, options and maps: each goes on the rules alone.
    /// `rules` is itself an overlay, and its base was not found.
    bool lacks_base = false;
};

/// A file taken as rules with no base, for want of anything better.
ModFiles on_its_own(const IniFilePtr& file);

struct ModLayout {
    std::vector<ModFiles> mods;
    std::vector<IniFilePtr> inputs;
    std::vector<IniFilePtr> named; ///< The inputs that were not just found in a folder.
    /// Inputs in the games' INI syntax that are part of no mod's rules or art.
    std::vector<IniFilePtr> others;
    std::vector<std::string> unrelated; ///< The paths of other programs' files.
    std::vector<Error> unreadable;
};

/// Sorts the inputs into mods, and adds the files beside them that those mods need.
ModLayout find_mods(IniFiles& store, std::span<const Input> inputs);

/// Rules files layered in just this order, with the art that is beside the first.
ModFiles layered_files(IniFiles& store, const std::vector<std::string>& paths);

struct LoadedMod {
    Mod mod; ///< With no overlay.
    std::string engine_reason;
};

LoadedMod load_mod(IniFiles& store, const ModFiles& files);

/// A copy of the mod with one more layer.
Mod with_overlay(IniFiles& store, const Mod& mod, const IniFilePtr& overlay);

} // namespace formats::cnc
