#include "base/text/near_names.hpp"
#include "commands/command.hpp"
#include "completions/generators.hpp"

#include <map>

namespace modfile {
namespace {

using namespace formats;

const std::map<std::string, void (*)(Sink&, const std::vector<Command>&)>& generators() {
    static const std::map<std::string, void (*)(Sink&, const std::vector<Command>&)> by_name{
        {"bash", write_bash},
        {"fish", write_fish},
        {"man", write_man_page},
        {"powershell", write_powershell},
        {"zsh", write_zsh}};
    return by_name;
}

std::vector<std::string> generator_names() {
    std::vector<std::string> names;
    for (const auto& [name, write] : generators()) {
        names.push_back(name);
    }
    return names;
}

Status run_completions(Invocation& call) {
    const auto generator = generators().find(call.operands.front());
    if (generator == generators().end()) {
        throw Error(unknown_name("shell", call.operands.front(), generator_names()));
    }
    generator->second(call.out, all_commands());
    return Status::fine;
}

} // namespace

Command completions_command() {
    return {
        .name = "completions",
        .summary = "Print the completions for bash, zsh, fish or powershell, or with man the manual page",
        .operands = {"SHELL", 1, 1, generator_names()},
        .example = "modfile completions powershell | Out-String | Invoke-Expression",
        .run = run_completions,
    };
}

} // namespace modfile
