#include "verbs/trace/trace.hpp"

#include "base/io/paths.hpp"
#include "base/text/text.hpp"
#include "verbs/trace/scenario.hpp"
#include "verbs/trace/writers.hpp"
#include "workspace/inputs.hpp"
#include "workspace/transaction.hpp"

#include <algorithm>

namespace formats {
namespace {

/// The inputs that can be traced. Formats of one game share a function, and may be mixed.
std::vector<Input> find_subjects(Invocation& call) {
    std::vector<Input> subjects;
    for (const Input& input : gather_inputs(call, call.operands)) {
        if (input.format != nullptr && input.format->trace != nullptr) {
            subjects.push_back(input);
        } else if (input.is_named && input.format == nullptr) {
            fail_unknown_format(call.project, input.path);
        } else if (input.is_named) {
            fail_unsupported(input, "trace");
        }
    }
    if (subjects.empty()) {
        throw Error({.file = call.operands.front()}, "expected a file that can be traced, found none");
    }
    const Input& first = subjects.front();
    for (const Input& input : subjects) {
        if (input.format->trace != first.format->trace) {
            throw Error(fmt::format("expected the files of one game, found {} ({}) and {} ({}); name the "
                                    "ones to trace",
                                    first.path, first.format->title, input.path, input.format->title));
        }
    }
    return subjects;
}

std::string output_format(const Invocation& call, const std::string& output) {
    const std::string format = call.arguments.text("format").value_or(extension_of(output));
    if (has_word("png jpg jpeg gif bmp pdf xlsx", format)) {
        throw Error({.file = output},
                    fmt::format("expected .svg for a plot, or .json, .csv or .txt, found .{}", format));
    }
    return format;
}

void write_trace(const Trace& trace, std::string_view format, std::string_view title, Sink& out) {
    if (format == "json") {
        write_trace_json(trace, out);
    } else if (format == "csv") {
        write_trace_csv(trace, out);
    } else if (format == "svg") {
        write_trace_svg(trace, title, out);
    } else {
        write_trace_text(trace, out);
    }
}

void mention_late_events(const Scenario& scenario, Trace& trace) {
    const auto late = std::ranges::count_if(scenario.events, [&](const ScenarioEvent& event) {
        return scenario.duration && event.time > *scenario.duration;
    });
    if (late > 0) {
        trace.assume(fmt::format("The duration ends before {} of the {}.", late,
                                 counted(scenario.events.size(), "event")));
    }
}

} // namespace

Status run_trace(Invocation& call) {
    const std::vector<Input> subjects = find_subjects(call);
    const Input& first = subjects.front();
    refuse_foreign_options(call, first, &Format::trace_parameters);
    const std::string output = call.arguments.text("output").value_or("-");
    const std::string format = output_format(call, output);

    std::optional<JsonDocument> scenario_file;
    if (const auto path = call.arguments.text("scenario")) {
        scenario_file.emplace(call.project.read(find_file(call.project, *path).path));
    }
    const Scenario scenario = read_scenario(scenario_file, call.arguments);
    Trace trace;
    mention_late_events(scenario, trace);
    first.format->trace(call.job_for(first.path), subjects, scenario, trace);

    const std::string subject = subjects.size() == 1 ? first.path : tidy_path(call.operands.front());
    const auto write = [&](Sink& out) { write_trace(trace, format, file_name(subject), out); };
    if (output == "-") {
        write(call.out);
        return Status::fine;
    }
    Transaction files = call.transaction(WriteAs::report);
    files.write(output, write);
    files.commit();
    call.summary = fmt::format("wrote {}", output);
    return Status::fine;
}

} // namespace formats
