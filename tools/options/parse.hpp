#pragma once

#include "commands/command.hpp"

namespace modfile {

struct Parsed {
    std::vector<std::string> operands;
    Arguments arguments;
    bool wants_help = false;
};

/// Parses the words after the command's name. Throws an Error for wrong usage.
Parsed parse_arguments(const Command& command, const std::vector<std::string>& words);

} // namespace modfile
