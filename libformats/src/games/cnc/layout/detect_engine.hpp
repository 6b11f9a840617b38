#pragma once

#include "games/cnc/layout/ini_files.hpp"

namespace formats::cnc {

struct EngineChoice {
    Engine engine = Engine::ts;
    std::string reason;
    bool is_guess = false; ///< Nothing in the files shows which game they are for.
};

/// The engine that the settings state, or else the least one that reads what the files use.
/// `files` are those of one mod, its first rules file first.
EngineChoice choose_engine(IniFiles& store, const std::vector<IniFilePtr>& files);

/// For each of some files that have no rules but belong together, the one engine of them all. Only a
/// file that is surely for the other game gets another: that of its own kind.
std::vector<EngineChoice> engines_of_pack(const std::vector<EngineChoice>& all);

} // namespace formats::cnc
