#include "base/text/text.hpp"
#include "completions/generators.hpp"

namespace modfile {

using namespace formats;

namespace {

void write_option(Sink& out, std::string_view start, const Parameter& parameter) {
    out.print("{} -l {}", start, parameter.name);
    if (parameter.letter != 0) {
        out.print(" -s {}", parameter.letter);
    }
    if (!parameter.value_name.empty()) {
        out.write(takes_path(parameter) ? " -r -F" : " -x");
    }
    if (const std::vector<std::string> values = values_of(parameter); !values.empty()) {
        out.print(" -a '{}'", join(values, " "));
    }
    out.print(" -d '{}'\n", escaped(parameter.help, "'\\"));
}

} // namespace

void write_fish(Sink& out, const std::vector<Command>& commands) {
    out.print("# {}\n\n", generated_notice);
    out.write("function __modfile_runs\n    test \"$argv[1]\" = (commandline -opc)[2] 2>/dev/null\nend\n");
    for (const Command& command : commands) {
        out.print("\ncomplete -c modfile -n __fish_use_subcommand -f -a {} -d '{}'\n", command.name,
                  escaped(command.summary, "'\\"));
        const std::string start = fmt::format("complete -c modfile -n '__modfile_runs {}'", command.name);
        if (!command.operands.choices.empty()) {
            out.print("{} -n '__fish_is_nth_token 2' -f -a '{}'\n", start,
                      join(command.operands.choices, " "));
        }
        for (const Parameter& parameter : command.parameters) {
            write_option(out, start, parameter);
        }
    }
}

} // namespace modfile
