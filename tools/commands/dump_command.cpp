#include "commands/command.hpp"
#include "output/folder.hpp"
#include <formats/dump.hpp>

namespace modfile {
namespace {

using namespace formats;

Status run_dump(Invocation& call) {
    const DumpRequest request{
        .path = call.operands.front(),
        .form = call.arguments.choice<DumpRequest::Form>("format").value_or(DumpRequest::Form::text),
        .options = {.id = call.arguments.text("id"),
                    .tree = call.arguments.has("tree"),
                    .links = call.arguments.has("links")}};
    const bool is_plain = !request.options.id && !request.options.tree && !request.options.links &&
                          request.form != DumpRequest::Form::dot;
    if (is_plain && call.project.is_folder(request.path)) {
        const auto write = request.form == DumpRequest::Form::json ? write_folder_json : write_folder_text;
        write(dump_folder(call.project, request.path), call.out);
    } else {
        call.out.write(dump(call.project, request).text);
    }
    return Status::fine;
}

} // namespace

Command dump_command() {
    std::vector<Parameter> parameters{
        format_parameter({"text", "json", "dot"}),
        {"id", "GLOB", "Show the records of this name or key in full"},
        {"tree", "", "ZenGin: show the whole VOB tree, however large"},
        {"links", "", "ZenGin: show who triggers whom, in the whole world or around --id"},
    };
    return {
        .name = "dump",
        .summary = "Summarise a file, or the mods in a folder",
        .operands = {.usage = "PATH", .max = 1},
        .parameters = with_settings(std::move(parameters)),
        .example = "modfile dump rules.ini --id GAPOWR",
        .run = run_dump,
    };
}

} // namespace modfile
