#include "base/text/text.hpp"
#include "completions/generators.hpp"

namespace modfile {

using namespace formats;

namespace {

std::string zsh_quoted(std::string_view text) {
    return "'" + escaped(text, "'", "'\\'") + "'";
}

std::string action_of(const Parameter& parameter) {
    if (parameter.value_name.empty()) {
        return "";
    }
    const std::vector<std::string> values = values_of(parameter);
    const std::string words = values.empty() ? " " : "(" + join(values, " ") + ")";
    return fmt::format(":{}:{}", escaped(parameter.value_name, ":"),
                       takes_path(parameter) ? "_files" : words);
}

void write_zsh_case(Sink& out, const Command& command) {
    out.print("    {})\n        _arguments '--help[Print this help]'", command.name);
    for (const Parameter& parameter : command.parameters) {
        for (const std::string& spelling : spellings_of(parameter)) {
            out.print(" \\\n            {}",
                      zsh_quoted(fmt::format("{}{}[{}]{}", parameter.repeats ? "*" : "", spelling,
                                             escaped(parameter.help, "[]:"), action_of(parameter))));
        }
    }
    if (!command.operands.choices.empty()) {
        out.print(" \\\n            '1:name:({})'", join(command.operands.choices, " "));
    }
    out.print("{}\n        ;;\n", takes_paths(command) ? " \\\n            '*:path:_files'" : "");
}

} // namespace

void write_zsh(Sink& out, const std::vector<Command>& commands) {
    out.print("#compdef modfile\n# {}\n\nif ((CURRENT == 2)); then\n    local -a commands=(\n",
              generated_notice);
    for (const Command& command : commands) {
        out.print("        {}\n", zsh_quoted(fmt::format("{}:{}", command.name, command.summary)));
    }
    out.write("    )\n    _describe command commands\n    return\nfi\n\nshift words\n((CURRENT--))\ncase "
              "$words[1] in\n");
    for (const Command& command : commands) {
        write_zsh_case(out, command);
    }
    out.write("esac\n");
}

} // namespace modfile
