#include "commands/command.hpp"
#include "output/symbols.hpp"
#include "output/wording.hpp"

namespace modfile {
namespace {

using namespace formats;

Status run_refs(Invocation& call) {
    const Arguments& arguments = call.arguments;
    RefsRequest request{.paths = call.operands, .ids = arguments.all("id"), .kinds = arguments.all("kind")};
    if (arguments.has("uses") && arguments.has("unused")) {
        throw Error("expected --uses or --unused, found both");
    }
    if (arguments.has("depth") && !arguments.has("uses")) {
        throw Error("expected --uses with --depth");
    }
    if (arguments.has("uses") || arguments.has("unused")) {
        request.question =
            arguments.has("uses") ? RefsRequest::Question::uses : RefsRequest::Question::unused;
    }
    request.depth = arguments.integer("depth", 1, RefsRequest::max_depth).value_or(1);
    const RefsResult result = refs(call.project, request);
    if (call.wants("json")) {
        write_symbols_json(call.out, result);
    } else if (call.wants("dot")) {
        write_symbols_dot(call.out, result);
    } else {
        const bool is_overview = request.ids.empty() || arguments.has("unused");
        (is_overview ? write_symbols_table : write_symbols_text)(call.out, result);
        call.summary = counted(result.symbols.size(), arguments.has("unused") ? "unused name" : "name");
    }
    return Status::fine;
}

} // namespace

Command refs_command() {
    return {
        .name = "refs",
        .summary = "Show where names are defined and used, and what nothing uses",
        .operands = {"PATH..."},
        .parameters = with_settings({
            {.name = "id", .value_name = "GLOB", .help = "Select by name", .repeats = true},
            {.name = "kind",
             .value_name = "NAME",
             .help = "Select by kind, such as weapon, file or waypoint",
             .repeats = true},
            {"uses", "", "Show what the selection uses, in place of what uses it"},
            {"depth", "N",
             "With --uses: follow this many names, as from a unit to its weapon to its warhead"},
            {"unused", "", "Show only what nothing in the game reaches"},
            format_parameter({"text", "json", "dot"}),
        }),
        .example = "modfile refs MyMod --id AP",
        .run = run_refs,
    };
}

} // namespace modfile
