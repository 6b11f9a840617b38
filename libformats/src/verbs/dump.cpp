#include "verbs/dump.hpp"

#include "base/json_writer.hpp"
#include "base/text.hpp"
#include "verbs/registry.hpp"
#include "workspace/inputs.hpp"

#include <algorithm>

namespace formats {
namespace {

void refuse_foreign_options(const Invocation& call, const Input& input) {
    const std::vector<Parameter>& own = input.format->dump_parameters;
    for (const Format* format : all_formats()) {
        for (const Parameter& parameter : format->dump_parameters) {
            if (call.arguments.has(parameter.name) &&
                std::ranges::find(own, parameter.name, &Parameter::name) == own.end()) {
                throw Error({.file = input.path}, fmt::format("--{} does not apply to this format: {}",
                                                              parameter.name, input.format->title));
            }
        }
    }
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
    const Input input = find_input(call.workspace, call.operands.front());
    if (input.format->dump_text == nullptr) {
        fail_unsupported(input, "dump");
    }
    refuse_foreign_options(call, input);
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
