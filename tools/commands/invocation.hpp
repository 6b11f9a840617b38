#pragma once

#include "base/io/sink.hpp"
#include "options/arguments.hpp"
#include <cstdint>
#include <formats/project.hpp>
#include <string>
#include <vector>

namespace modfile {

/// The exit status. A command that cannot run at all throws an Error instead.
enum class Status : std::uint8_t { fine = 0, found = 1, failed = 2 };

/// One run of a command: what was typed, and where the answers go.
struct Invocation {
    Invocation(std::vector<std::string> given_operands, Arguments given_arguments, formats::Sink& output);

    [[nodiscard]] bool wants(std::string_view format) const { return arguments.text("format") == format; }

    std::vector<std::string> operands;
    Arguments arguments;
    formats::Sink& out;
    bool use_colour = false;
    formats::ShowProgress show_progress; ///< Empty unless a terminal is watching.
    formats::Project project;            ///< Any of its failures makes the status `failed`.
    std::string summary;                 ///< The last line on standard error: what was done.
};

} // namespace modfile
