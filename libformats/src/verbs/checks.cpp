#include "verbs/checks.hpp"

#include "base/json/writer.hpp"
#include "base/text/columns.hpp"
#include "base/text/near_names.hpp"
#include "base/text/text.hpp"
#include "verbs/registry.hpp"

#include <algorithm>

namespace formats {
namespace {

/// The checks of one format. A check that several share comes under the first.
struct Group {
    std::string_view title;
    std::vector<const Check*> checks;
};

std::vector<Group> group_checks(std::vector<const Check*> checks) {
    std::vector<Group> groups{{"Any file", {}}};
    for (const Format* format : all_formats()) {
        const auto is_foreign = [&](const Check* check) {
            return std::ranges::find(format->checks, check) == format->checks.end();
        };
        const auto own = std::stable_partition(checks.begin(), checks.end(), is_foreign);
        groups.push_back({format->title, {own, checks.end()}});
        checks.erase(own, checks.end());
    }
    groups.front().checks = checks;
    std::erase_if(groups, [](const Group& group) { return group.checks.empty(); });
    return groups;
}

void write_example(Sink& out, std::string_view example, std::string_view indent) {
    example.remove_prefix(example.starts_with('\n') ? 1 : 0);
    example.remove_suffix(example.ends_with('\n') ? 1 : 0);
    for (const std::string_view line : split(example, '\n')) {
        out.print("{}{}\n", line.empty() ? "" : indent, printable(line));
    }
}

void write_list(Sink& out, const std::vector<Group>& groups) {
    for (const Group& group : groups) {
        std::vector<Row> rows;
        for (const Check* check : group.checks) {
            rows.push_back({std::string(check->name), std::string(to_string(check->severity)),
                            std::string(check->summary)});
        }
        out.print("{}\n", group.title);
        write_columns(out, rows, 2);
        out.put('\n');
    }
    out.write("`modfile checks NAME` explains one.\n");
}

void write_explanation(Sink& out, const Check& check) {
    out.print("{} ({})\n\n", check.name, to_string(check.severity));
    write_wrapped(out, check.summary);
    out.put('\n');
    write_wrapped(out, check.why);
    out.write("\nWrong:\n");
    write_example(out, check.wrong, "    ");
    out.write("\nRight:\n");
    write_example(out, check.right, "    ");
}

void write_markdown(Sink& out, const std::vector<Group>& groups) {
    out.write("# Checks\n\nThis page is the output of `modfile checks --format markdown`. A check's severity "
              "is the "
              "highest that its\nfindings have. In the examples, a line `--- name` starts a file.\n");
    for (const Group& group : groups) {
        out.print("\n## {}\n\n| Check | Severity | Finds |\n|---|---|---|\n", group.title);
        for (const Check* check : group.checks) {
            out.print("| [{0}](#{0}) | {1} | {2} |\n", check->name, to_string(check->severity),
                      check->summary);
        }
        for (const Check* check : group.checks) {
            out.print("\n### {}\n\n", check->name);
            write_wrapped(out, check->why);
            out.write("\nWrong:\n\n");
            write_example(out, check->wrong, "    ");
            out.write("\nRight:\n\n");
            write_example(out, check->right, "    ");
        }
    }
}

void write_json(Sink& out, const std::vector<const Check*>& checks) {
    JsonWriter json(out);
    json.begin_document().key("checks").begin_array();
    for (const Check* check : checks) {
        json.begin_object();
        json.key("name").string(check->name);
        json.key("severity").string(to_string(check->severity));
        json.key("summary").string(check->summary);
        json.key("why").string(check->why);
        json.key("wrong").string(check->wrong);
        json.key("right").string(check->right);
        json.end_object();
    }
    json.end_array().end_object();
}

} // namespace

Status run_checks(Invocation& call) {
    std::vector<const Check*> checks = all_checks();
    if (!call.operands.empty()) {
        checks = {find_check(to_lower(call.operands.front()))};
        if (checks.front() == nullptr) {
            throw Error(unknown_name("check", call.operands.front(), check_names()));
        }
    }
    if (call.wants("json")) {
        write_json(call.out, checks);
    } else if (call.wants("markdown")) {
        write_markdown(call.out, group_checks(checks));
    } else if (call.operands.empty()) {
        write_list(call.out, group_checks(checks));
    } else {
        write_explanation(call.out, *checks.front());
    }
    return Status::fine;
}

} // namespace formats
