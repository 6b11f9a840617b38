#include "command.hpp"
#include "folder_output.hpp"
#include "verbs/dump.hpp"
#include "verbs/registry.hpp"

#include <algorithm>

namespace modfile {
namespace {

formats::Status dump_file_or_folder(formats::Invocation& call) {
    const std::string& path = call.operands.front();
    const auto is_given = [&](const formats::Parameter& each) { return call.arguments.has(each.name); };
    if (call.project.kind(path) != formats::FileKind::folder || call.arguments.has("id") ||
        call.wants("dot") ||
        std::ranges::any_of(formats::parameters_of(&formats::Format::dump_parameters), is_given)) {
        return formats::run_dump(call);
    }
    (call.wants("json") ? write_folder_json : write_folder_text)(formats::dump_folder(call, path), call.out);
    return formats::Status::fine;
}

} // namespace

Command dump_command() {
    std::vector<formats::Parameter> parameters{
        format_parameter({"text", "json", "dot"}),
        {"id", "GLOB", "Show the records of this name or key in full"},
    };
    formats::add_parameters(parameters, formats::parameters_of(&formats::Format::dump_parameters));
    return {
        .name = "dump",
        .summary = "Summarise a file, or the mods in a folder",
        .operands = {.usage = "PATH", .max = 1},
        .parameters = with_settings(std::move(parameters)),
        .example = "modfile dump rules.ini --id GAPOWR",
        .run = dump_file_or_folder,
    };
}

} // namespace modfile
