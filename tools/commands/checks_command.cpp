#include "commands/command.hpp"
#include "output/checks.hpp"
#include "verbs/checks.hpp"
#include "verbs/handle.hpp"
#include "verbs/registry.hpp"

namespace modfile {
namespace {

using namespace formats;

Status run_checks(Invocation& call) {
    ChecksRequest request;
    if (!call.operands.empty()) {
        request.name = call.operands.front();
    }
    const ChecksResult result = list_checks(*workspace_of(call.project), request);
    if (call.wants("json")) {
        write_checks_json(call.out, result.checks);
    } else if (call.wants("markdown")) {
        write_checks_markdown(call.out, result.by_format);
    } else if (request.name) {
        write_check_explanation(call.out, *result.checks.front());
    } else {
        write_check_list(call.out, result.by_format);
    }
    return Status::fine;
}

} // namespace

Command checks_command() {
    return {
        .name = "checks",
        .summary = "List the checks, or explain one",
        .operands = {"[NAME]", 0, 1, check_names()},
        .parameters = {format_parameter({"text", "json", "markdown"})},
        .example = "modfile checks malformed-file",
        .run = run_checks,
    };
}

} // namespace modfile
