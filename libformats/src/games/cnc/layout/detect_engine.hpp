#pragma once

#include "games/cnc/layout/ini_files.hpp"

namespace formats::cnc {

struct EngineChoice {
    Engine engine = Engine::ts;
    std::string reason;
};

/// The engine that the settings state, or else the least one that reads what the files use.
/// `files` are those of one mod, its first rules file first.
EngineChoice choose_engine(IniFiles& store, const std::vector<IniFilePtr>& files);

} // namespace formats::cnc
