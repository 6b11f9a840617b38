#pragma once

#include "base/io/sink.hpp"

#include <string>
#include <vector>

namespace modfile {

struct Console {
    formats::Sink& out;
    formats::Sink& err;
    bool use_colour = false;
    bool is_err_a_terminal = false;
};

/// Runs the words after the program's name. This is the one place where outcomes become exit codes.
int run_command_line(const std::vector<std::string>& words, const Console& console);

} // namespace modfile
