#include "commands/invocation.hpp"
#include "verbs/registry.hpp"

namespace modfile {

using namespace formats;

namespace {

SettingsOverrides read_overrides(const Arguments& arguments) {
    if (!arguments.declares("engine")) {
        return {};
    }
    SettingsOverrides overrides{.engine = arguments.text("engine").value_or(""),
                                .game_dirs = arguments.all("game-dir"),
                                .bases = arguments.all("base"),
                                .tables = arguments.all("table")};
    if (const auto name = arguments.text("codepage")) {
        overrides.code_page = code_page_named(*name);
    }
    if (arguments.declares("baseline")) {
        overrides.baseline = arguments.text("baseline");
    }
    return overrides;
}

} // namespace

Invocation::Invocation(std::vector<std::string> given_operands, Arguments given_arguments, Sink& output)
    : operands(std::move(given_operands)), arguments(std::move(given_arguments)), out(output),
      workspace(all_formats(), read_overrides(arguments)) {}

} // namespace modfile
