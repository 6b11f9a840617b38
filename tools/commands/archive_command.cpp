#include "base/io/paths.hpp"
#include "base/text/near_names.hpp"
#include "base/text/text.hpp"
#include "commands/command.hpp"
#include "verbs/archive.hpp"

namespace modfile {
namespace {

using namespace formats;

std::vector<Parameter> pack_parameters() {
    return {
        {"comment", "TEXT", "VDF: the volume's comment"},
        {"timestamp", "TIME",
         "VDF: the volume's date, which decides between two with one file (default: now, UTC)"},
        {"compress", "", "VDF: compress the members, for games that run Union"},
        {"checksum", "", "MIX: add a SHA-1 of the members"},
        {"hash",
         "NAME",
         "MIX: how names become ids; classic is for Tiberian Dawn and Red Alert",
         {"crc", "classic"}},
    };
}

void run_list(Invocation& call) {
    if (call.operands.size() != 1) {
        throw Error("archive list: expected one archive, found " + counted(call.operands.size(), "path"));
    }
    const DumpRequest::Form form = call.wants("json") ? DumpRequest::Form::json : DumpRequest::Form::text;
    call.out.write(list_archive(call.project, {call.operands.front(), form}).text);
}

void run_extract(Invocation& call) {
    const ExtractRequest request{
        .archive = call.operands.front(),
        .members = {call.operands.begin() + 1, call.operands.end()},
        .folder = call.arguments.text(call.arguments.has("out-dir") ? "out-dir" : "output"),
        .is_forced = call.arguments.has("force"),
        .show_progress = call.show_progress};
    const ExtractResult result = extract_archive(call.project, request);
    call.summary = fmt::format("extracted {} to {}", counted(result.written.size(), "file"), result.folder);
}

/// Takes the archive's name out of the operands: `-o`, else the first, or the last after a folder.
std::string take_output(Invocation& call) {
    if (const auto output = call.arguments.text("output")) {
        return tidy_path(*output);
    }
    if (call.operands.size() < 2) {
        throw Error("archive pack: expected ARCHIVE PATH..., found one path");
    }
    const bool is_last = call.project.is_folder(call.operands.front());
    const auto position = is_last ? call.operands.end() - 1 : call.operands.begin();
    std::string output = tidy_path(*position);
    call.operands.erase(position);
    return output;
}

void run_pack(Invocation& call) {
    const std::string output = take_output(call);
    const PackRequest request{.paths = call.operands,
                              .archive = output,
                              .options = {.comment = call.arguments.text("comment"),
                                          .timestamp = call.arguments.text("timestamp"),
                                          .compress = call.arguments.has("compress"),
                                          .checksum = call.arguments.has("checksum"),
                                          .hash = call.arguments.choice<PackOptions::Hash>("hash")},
                              .is_forced = call.arguments.has("force")};
    const PackResult result = pack_archive(call.project, request);
    call.summary = fmt::format("packed {} into {}", counted(result.member_count, "file"), output);
}

Status run_archive(Invocation& call) {
    const std::string action = call.operands.front();
    call.operands.erase(call.operands.begin());
    for (const Parameter& parameter : pack_parameters()) {
        if (action != "pack" && call.arguments.has(parameter.name)) {
            throw Error(fmt::format("--{} applies to archive pack only", parameter.name));
        }
    }
    if (action == "list") {
        run_list(call);
    } else if (call.wants("json")) {
        throw Error("--format json applies to archive list only");
    } else if (action == "extract") {
        run_extract(call);
    } else if (action == "pack") {
        run_pack(call);
    } else {
        throw Error(unknown_name("action", action, {"list", "extract", "pack"}));
    }
    return Status::fine;
}

} // namespace

Command archive_command() {
    std::vector<Parameter> parameters{
        format_parameter({"text", "json"}),
        {"out-dir", "DIR", "Where to extract to; by default a folder named after the archive"},
        {.name = "output",
         .value_name = "PATH",
         .help = "The archive to pack, or the folder to extract to",
         .letter = 'o'},
        force_parameter(),
    };
    add_parameters(parameters, pack_parameters());
    return {
        .name = "archive",
        .summary = "List, extract or pack a MIX or VDF archive",
        .operands = {.usage = "list ARCHIVE | extract ARCHIVE [MEMBER...] | pack ARCHIVE PATH...",
                     .min = 2,
                     .choices = {"list", "extract", "pack"}},
        .parameters = std::move(parameters),
        .example = "modfile archive extract expand01.mix \"*.vxl\" --out-dir voxels",
        .run = run_archive,
    };
}

} // namespace modfile
