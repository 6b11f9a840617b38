#include <formats/dump.hpp>

#include "base/io/sink.hpp"
#include "base/json/writer.hpp"
#include "base/text/text.hpp"
#include "verbs/handle.hpp"
#include "verbs/select/selection.hpp"
#include "workspace/inputs.hpp"

#include <algorithm>

namespace formats {
namespace {

/// A folder stands for the file in it that holds the record of `--id`.
Input find_subject(Workspace& workspace, const DumpRequest& request) {
    const std::string& path = request.path;
    const auto& id = request.options.id;
    if (workspace.kind(path) != FileKind::folder) {
        return find_input(workspace, path);
    }
    if (!id) {
        throw Error({.file = path},
                    "expected one file, found a folder; name a file in it, or a record with --id");
    }
    const Selection selection{.ids = {*id}};
    const Views views = open_views(workspace, {path}, gather_inputs(workspace, {path}), Scope::mod);
    for (const auto& view : views) {
        if (const std::vector<std::size_t> found = select_records(*view, selection); !found.empty()) {
            return find_input(workspace, view->records()[found.front()].place.file);
        }
    }
    throw Error({.file = path}, explain_no_match(views, selection));
}

void dump_json(const DumpJob& job, const Input& input, Sink& out) {
    JsonWriter json(out);
    json.begin_document();
    json.key("format").string(input.format->name);
    json.key("file").string(input.path);
    input.format->dump_json(job, input, json);
    json.end_object();
}

/// The last line of defence for a terminal; formats make names printable themselves.
void write_printable_lines(Sink& out, std::string_view text) {
    std::string_view separator;
    for (const std::string_view line : split(text, '\n')) {
        out.write(separator);
        out.write(printable(line));
        separator = "\n";
    }
}

} // namespace

DumpResult dump(Project& project, const DumpRequest& request) {
    Workspace& workspace = *workspace_of(project);
    const Input input = find_subject(workspace, request);
    const Format& format = *input.format;
    if (format.dump_text == nullptr) {
        fail_unsupported(input, "dump");
    }
    const std::vector<FormatOption> given = options_given(request.options);
    refuse_foreign_options(format, given);
    if (request.form == DumpRequest::Form::dot && given.empty()) {
        throw Error("--format dot draws a graph, so it needs an option that asks for one, such as --links");
    }
    const DumpJob job{workspace.job_for(input.path), request.options};
    Sink out;
    if (request.form == DumpRequest::Form::json) {
        dump_json(job, input, out);
    } else {
        const bool is_graph = request.form == DumpRequest::Form::dot && request.options.links;
        Sink summary;
        (is_graph ? format.dump_dot : format.dump_text)(job, input, summary);
        write_printable_lines(out, summary.take());
    }
    return {out.take()};
}

} // namespace formats
