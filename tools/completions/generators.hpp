#pragma once

#include "commands/command.hpp"

// Each writes a file for another program from the real table of commands.
namespace modfile {

void write_bash(formats::Sink& out, const std::vector<Command>& commands);
void write_zsh(formats::Sink& out, const std::vector<Command>& commands);
void write_fish(formats::Sink& out, const std::vector<Command>& commands);
void write_powershell(formats::Sink& out, const std::vector<Command>& commands);
void write_man_page(formats::Sink& out, const std::vector<Command>& commands);

inline constexpr std::string_view generated_notice = "Made by `./dev generate` from modfile's own options.";

/// `--output`, and `-o` if it has a letter.
std::vector<std::string> spellings_of(const Parameter& parameter);
/// The choices, or else the usual values; none for free text or a path.
std::vector<std::string> values_of(const Parameter& parameter);
bool takes_path(const Parameter& parameter);
bool takes_paths(const Command& command);

/// The text with a backslash, or another prefix, before each of the special characters.
std::string escaped(std::string_view text, std::string_view special, std::string_view prefix = "\\");

} // namespace modfile
