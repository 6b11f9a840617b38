#pragma once

#include "commands/command.hpp"

namespace modfile {

inline constexpr std::string_view about_paths =
    "A PATH is a file, a folder, a wildcard, - for standard input, or a member of an archive "
    "(expand01.mix/tank.vxl). `modfile COMMAND --help` lists a command's options, and `modfile --version` "
    "prints the version.";
inline constexpr std::string_view about_exit_status =
    "0 fine; 1 findings, differences or conflicts; 2 could not run.";

/// "-o, --output FILE" or "--format text|json".
std::string synopsis_of(const Parameter& parameter);

void write_overview(formats::Sink& out, const std::vector<Command>& commands);
void write_help(formats::Sink& out, const Command& command);

} // namespace modfile
