#pragma once

#include <string>
#include <vector>

namespace formats {

/// What the command line's options of the same names say. What is left empty comes from the nearest
/// modfile.ini, or is detected.
struct Options {
    std::string engine;
    std::string codepage;
    std::vector<std::string> game_dirs;
};

} // namespace formats
