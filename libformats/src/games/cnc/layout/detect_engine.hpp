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

/// The one engine for files that have no rules but belong together, from the choices for each. Only a
/// file that is surely for the other game gets another: that of its own kind.
EngineChoice engine_of_pack(const std::vector<EngineChoice>& all, const EngineChoice& own);

} // namespace formats::cnc
