#include "base/text/text.hpp"
#include "completions/generators.hpp"

namespace modfile {

using namespace formats;

namespace {

void write_bash_case(Sink& out, const Command& command) {
    std::vector<std::string> options{"--help"};
    out.print("    {})\n        case $previous in\n", command.name);
    for (const Parameter& parameter : command.parameters) {
        options.push_back(spellings_of(parameter).front());
        if (takes_path(parameter)) {
            out.print("        {}) return ;;\n", join(spellings_of(parameter), " | "));
        } else if (!parameter.value_name.empty()) {
            out.print("        {}) words='{}' ;;\n", join(spellings_of(parameter), " | "),
                      join(values_of(parameter), " "));
        }
    }
    out.print("        *)\n            if [[ $current == -* ]]; then\n                words='{}'\n",
              join(options, " "));
    if (!command.operands.choices.empty()) {
        out.print("            elif ((COMP_CWORD == 2)); then\n                words='{}'\n",
                  join(command.operands.choices, " "));
    }
    out.write("            else\n                return\n            fi\n            ;;\n        esac\n      "
              "  ;;\n");
}

} // namespace

void write_bash(Sink& out, const std::vector<Command>& commands) {
    std::vector<std::string> names{"--help", "--version"};
    for (const Command& command : commands) {
        names.emplace_back(command.name);
    }
    out.print("# shellcheck shell=bash\n# {}\n\n_modfile() {{\n", generated_notice);
    out.write("    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command='' "
              "words=''\n"
              "    COMPREPLY=()\n"
              "    ((COMP_CWORD == 1)) || command=${COMP_WORDS[1]}\n"
              "    case $command in\n");
    out.print("    '') words='{}' ;;\n", join(names, " "));
    for (const Command& command : commands) {
        write_bash_case(out, command);
    }
    out.write("    esac\n"
              "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
              "}\n\ncomplete -o default -F _modfile modfile\n");
}

} // namespace modfile
