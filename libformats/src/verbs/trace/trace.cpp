#include "verbs/trace/trace.hpp"

#include "base/io/paths.hpp"
#include "base/text/text.hpp"
#include "verbs/batches.hpp"
#include "verbs/trace/scenario.hpp"
#include "workspace/inputs.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace formats {
namespace {

/// The inputs that can be traced. Formats of one game share a function, and may be mixed.
std::vector<Input> find_subjects(Workspace& workspace, const TraceRequest& request) {
    std::vector<Input> subjects;
    for (const Input& input : gather_inputs(workspace, request.paths)) {
        if (input.format != nullptr && input.format->trace != nullptr) {
            subjects.push_back(input);
        } else if (input.is_named && input.format == nullptr) {
            fail_unknown_format(workspace, input.path);
        } else if (input.is_named) {
            fail_unsupported(input, "trace");
        }
    }
    if (subjects.empty()) {
        throw Error({.file = request.paths.empty() ? "" : request.paths.front()},
                    "expected a file that can be traced, found none");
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

TraceResult trace(Workspace& workspace, const TraceRequest& request) {
    const std::vector<Input> subjects = find_subjects(workspace, request);
    const Input& first = subjects.front();
    refuse_foreign_options(*first.format, options_given(request.scenario.options));

    std::optional<JsonDocument> scenario_file;
    if (request.scenario_file) {
        scenario_file.emplace(workspace.read(find_file(workspace, *request.scenario_file).path));
    }
    const Scenario scenario = read_scenario(scenario_file, request.scenario);
    const std::string subject = subjects.size() == 1 ? first.path : tidy_path(request.paths.front());
    TraceResult result{.title = std::string(file_name(subject))};
    mention_late_events(scenario, result.trace);
    first.format->trace(workspace.job_for(first.path), subjects, scenario, result.trace);
    return result;
}

} // namespace formats
