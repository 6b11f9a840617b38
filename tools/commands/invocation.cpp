#include "commands/invocation.hpp"

namespace modfile {

using namespace formats;

namespace {

Options read_settings_options(const Arguments& arguments) {
    if (!arguments.declares("engine")) {
        return {};
    }
    Options options{.engine = arguments.text("engine").value_or(""),
                    .codepage = arguments.text("codepage").value_or(""),
                    .game_dirs = arguments.all("game-dir"),
                    .bases = arguments.all("base"),
                    .tables = arguments.all("table")};
    if (arguments.declares("baseline")) {
        options.baseline = arguments.text("baseline");
    }
    return options;
}

} // namespace

Invocation::Invocation(std::vector<std::string> given_operands, Arguments given_arguments, Sink& output)
    : operands(std::move(given_operands)), arguments(std::move(given_arguments)), out(output),
      project(read_settings_options(arguments)) {}

} // namespace modfile
