#include "base/text/text.hpp"
#include "completions/generators.hpp"
#include "help.hpp"
#include <formats/project.hpp>

namespace modfile {

using namespace formats;

namespace {

/// The zero-width character in front keeps a leading dot or apostrophe from being a request.
std::string roff(std::string_view text) {
    return "\\&" + escaped(text, "\\-");
}

void write_man_section(Sink& out, const Command& command) {
    out.print(".SS {}\n", command.name);
    for (const std::string_view usage : split(command.operands.usage, '|')) {
        out.print(".B modfile {}\n{}\n.br\n", command.name, roff(trim(usage)));
    }
    out.print("{}.\n", roff(command.summary));
    for (const Parameter& parameter : command.parameters) {
        out.print(".TP\n\\fB{}\\fR\n{}\n", roff(synopsis_of(parameter)), roff(parameter.help));
    }
    out.print(".PP\nExample:\n.RS\n{}\n.RE\n", roff(command.example));
}

} // namespace

void write_man_page(Sink& out, const std::vector<Command>& commands) {
    out.print(".\\\" {}\n.TH MODFILE 1 \"\" \"modfile {}\"\n", generated_notice, version());
    out.write(".SH NAME\nmodfile \\- check, convert, compare, edit and trace game mod data\n"
              ".SH SYNOPSIS\n.B modfile\nCOMMAND [OPTIONS] PATH...\n");
    out.print(".SH DESCRIPTION\n{}\n.SH COMMANDS\n", roff(about_paths));
    for (const Command& command : commands) {
        write_man_section(out, command);
    }
    out.print(".SH EXIT STATUS\n{}\n", roff(about_exit_status));
    out.write(".SH FILES\n.TP\n.B modfile.ini\nSettings for the files in its folder and below.\n");
}

} // namespace modfile
