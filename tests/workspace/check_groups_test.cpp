#include "base/report.hpp"
#include "base/text/text.hpp"
#include "games/cnc/mix_builder.hpp"
#include "games/cnc/voxels/models.hpp"
#include "games/gothic/checks/excerpts.hpp"
#include "support/support.hpp"
#include "verbs/registry.hpp"
#include "workspace/check_groups.hpp"
#include "workspace/inputs.hpp"

#include <fmt/format.h>

#include <array>

using namespace formats;
using namespace testing;

namespace {

/// The examples of binary files describe them in words.
void write_example(const TempFolder& folder, std::string_view example) {
    const std::size_t line_end = example.find('\n');
    const std::string_view first_name = example.substr(0, line_end).substr(4);
    const std::string_view rest = example.substr(line_end + 1);
    if (first_name.ends_with(".mix")) {
        folder.write(first_name, described_mix(rest));
    } else if (first_name.ends_with(".mod")) {
        const TempFolder members;
        for (const std::string_view name : split_words(rest, "\n")) {
            members.write(name, name);
        }
        run_ok({"archive", "pack", folder.path(first_name), members.path()});
    } else if (example.find(".zen") != std::string_view::npos) {
        write_world_excerpts(folder, example);
    } else {
        write_with_models(folder, example);
    }
}

std::vector<std::string> contents_of(const TempFolder& folder) {
    std::vector<std::string> contents;
    for (const std::string& name : folder.names()) {
        contents.push_back(folder.read(name));
    }
    return contents;
}

void check_fix_settles(const TempFolder& folder, const Check& check) {
    const std::vector<std::string> before = contents_of(folder);
    const std::vector<Finding> left = testing::validate({folder.path(), "--fix"});
    const std::vector<std::string> after = contents_of(folder);
    if (after != before) {
        CHECK(only(left, malformed_file.name).empty());
        CHECK(testing::validate({folder.path(), "--fix"}).size() == left.size());
        INFO("a second --fix changed the files of " << check.name);
        CHECK(contents_of(folder) == after);
    }
}

/// All that the formats say of a folder, but for the findings of the checks in `left_out`.
std::vector<std::string> said_with(const std::string& folder, const Settings& settings,
                                   const std::vector<CheckSetting>& left_out = {}) {
    Workspace workspace(all_formats());
    std::vector<Error> unreadable;
    const std::vector<Input> inputs = find_inputs(workspace, {folder}, unreadable);
    Notices notices;
    const Job job{workspace, settings, notices};
    Report report;
    for (const Format* format : all_formats()) {
        std::vector<Input> own = inputs;
        std::erase_if(own, [&](const Input& input) { return input.format != format; });
        if (!own.empty() && format->validate != nullptr) {
            format->validate(job, own, report);
        }
    }
    std::vector<std::string> said;
    for (const Finding& finding : report.finish().findings) {
        if (std::ranges::count(left_out, finding.check, &CheckSetting::check) == 0) {
            said.push_back(fmt::format("{} {} {} {} {} {} {}", to_string(finding.place), finding.check,
                                       to_string(finding.severity), finding.message, finding.help,
                                       finding.related.size(), finding.fix.size()));
        }
    }
    return said;
}

/// Gives the folder of each broken sample and of each wrong example, with the settings that it brings.
void for_each_broken_mod(const std::function<void(const std::string&, Settings)>& visit) {
    for (const char* sample : {"gothic-gate", "haunt", "quake-lift", "ts-outpost"}) {
        INFO(sample);
        visit(project_path(fmt::format("samples/{}/broken", sample)), {});
    }
    for (const Check* check : all_checks()) {
        INFO(check->name);
        const TempFolder folder;
        write_example(folder, check->wrong);
        const std::string file = find_settings_file(folder.path());
        visit(folder.path(),
              file.empty() ? Settings{} : read_settings(make_source(file, read_bytes(file)), engine_names()));
    }
}

std::vector<CheckSetting> all_off_but(std::string_view name) {
    std::vector<CheckSetting> off;
    for (const Check* check : all_checks()) {
        if (check->name != name) {
            off.push_back({.check = std::string(check->name)});
        }
    }
    return off;
}

} // namespace

TEST_CASE("each check fires on its wrong example, and its right one has no error", "[checks]") {
    for (const Check* check : all_checks()) {
        INFO("check " << check->name);
        const TempFolder wrong;
        write_example(wrong, check->wrong);
        CHECK(!only(testing::validate({wrong.path()}), check->name).empty());
        check_fix_settles(wrong, *check);

        const TempFolder right;
        write_example(right, check->right);
        for (const Finding& finding : testing::validate({right.path()})) {
            INFO("the right example gives " << finding.check << ": " << finding.message);
            CHECK(finding.check != check->name);
            CHECK(finding.severity != Severity::error);
        }
    }
}

TEST_CASE("no finding depends on the order of the checks", "[checks]") {
    for_each_broken_mod([](const std::string& folder, Settings settings) {
        const std::vector<std::string> in_order = said_with(folder, settings);
        CHECK(!in_order.empty());
        for (const unsigned order : {1U, 2U, 3U}) {
            settings.group_order = order;
            CHECK(said_with(folder, settings) == in_order);
        }
    });
}

TEST_CASE("a check finds the same when all others are off", "[checks]") {
    for_each_broken_mod([](const std::string& folder, Settings settings) {
        const Settings all_on = settings;
        for (const Finding& finding : testing::validate({folder})) {
            settings.checks = all_off_but(finding.check);
            CHECK(said_with(folder, settings, settings.checks) == said_with(folder, all_on, settings.checks));
        }
    });
}

TEST_CASE("what follows from a cause stays hidden when the cause is off", "[checks]") {
    const TempFolder folder;
    folder.write_files(find_check("broken-header")->wrong);
    const std::vector<CheckSetting> off = all_off_but("missing-section");
    CHECK(said_with(folder.path(), {.checks = off}, off).empty());
}

TEST_CASE("a group runs only while one of its checks is on", "[checks]") {
    const CheckGroup<int> group{{find_check("key-case"), find_check("long-id")}, [](int& runs) { ++runs; }};
    int runs = 0;
    run_check_groups(std::array{&group}, runs, {.checks = all_off_but("long-id")});
    CHECK(runs == 1);
    run_check_groups(std::array{&group}, runs, {.checks = all_off_but("cut-value")});
    CHECK(runs == 1);
}

TEST_CASE("the other places of one cause are in every report, and --fix repairs them", "[checks]") {
    const TempFolder mod;
    const std::string rules = "[VehicleTypes]\n0=A\n1=B\n2=C\n3=D\n[A]\ncrewed=yes\n[B]\ncrewed=yes\n"
                              "[C]\ncrewed=yes\n[D]\ncrewed=yes\n";
    mod.write("rules.ini", rules);
    const auto report = [&](const char* format) {
        return run_ok({"validate", mod.path(), "--format", format});
    };
    check_schema(report("json"), "validate");
    CHECK(trim(jq(report("json"), "[.findings[] | .line, .related[].line] == [7, 9, 11, 13]")) == "true");
    CHECK(trim(jq(
              report("sarif"),
              "[.runs[0].results[].relatedLocations[].physicalLocation.region.startLine] == [9, 11, 13]")) ==
          "true");
    for (const char* format : {"text", "github", "junit"}) {
        CHECK_THAT(report(format), has("also at: line 9, line 11 and line 13"));
    }
    // Earlier releases counted the other lines in the message.
    const std::string baseline =
        mod.write("known.json", R"json({"version": 1, "baseline": [{"file": "rules.ini",
        "check": "key-case", "record": "A", "field": "crewed", "message":
        "'crewed' is ignored: letter case matters, and the key is 'Crewed' (also on 3 other lines)"}]})json");
    CHECK(testing::validate({mod.path("rules.ini"), "--baseline", baseline}).empty());
    mod.write("rules.ini", "; modfile: allow-file key-case\n" + rules);
    CHECK(testing::validate({mod.path("rules.ini")}).empty());
    mod.write("rules.ini", rules);
    run_ok({"validate", mod.path("rules.ini"), "--fix"});
    CHECK_THAT(mod.read("rules.ini"), !has("crewed"));
}
