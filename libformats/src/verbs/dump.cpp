#include "verbs/dump.hpp"

#include "base/json/writer.hpp"
#include "base/text/text.hpp"
#include "verbs/select/selection.hpp"
#include "workspace/inputs.hpp"

#include <algorithm>

namespace formats {
namespace {

/// A folder stands for the file in it that holds the record of `--id`.
Input find_subject(Invocation& call) {
    const std::string& path = call.operands.front();
    const auto id = call.arguments.text("id");
    if (call.project.kind(path) != FileKind::folder) {
        return find_input(call.project, path);
    }
    if (!id) {
        throw Error({.file = path},
                    "expected one file, found a folder; name a file in it, or a record with --id");
    }
    const Selection selection{.ids = {*id}};
    const Views views = open_views(call, gather_inputs(call, {path}), Scope::mod);
    for (const auto& view : views) {
        if (const std::vector<std::size_t> found = select_records(*view, selection); !found.empty()) {
            return find_input(call.project, view->records()[found.front()].place.file);
        }
    }
    throw Error({.file = path}, explain_no_match(views, selection));
}

void dump_json(const Job& job, const Input& input, Sink& out) {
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

Status run_dump(Invocation& call) {
    const Input input = find_subject(call);
    if (input.format->dump_text == nullptr) {
        fail_unsupported(input, "dump");
    }
    refuse_foreign_options(call, input, &Format::dump_parameters);
    const auto is_given = [&](const Parameter& parameter) { return call.arguments.has(parameter.name); };
    if (call.wants("dot") && std::ranges::none_of(input.format->dump_parameters, is_given)) {
        throw Error("--format dot draws a graph, so it needs an option that asks for one, such as --links");
    }
    const Job job = call.job_for(input.path);
    // Held back, so that a file that fails half-way prints nothing.
    Sink summary;
    if (call.wants("json")) {
        dump_json(job, input, summary);
        call.out.write(summary.take());
    } else {
        input.format->dump_text(job, input, summary);
        write_printable_lines(call.out, summary.take());
    }
    return Status::fine;
}

} // namespace formats
