#include "support/small_mod.hpp"
#include "support/support.hpp"

#include <formats/archive.hpp>
#include <formats/convert.hpp>
#include <formats/diff.hpp>
#include <formats/edit.hpp>
#include <formats/file.hpp>
#include <formats/merge.hpp>
#include <formats/project.hpp>
#include <formats/query.hpp>
#include <formats/refs.hpp>
#include <formats/turrets.hpp>
#include <formats/validate.hpp>

#include <cmath>

using namespace testing;

namespace {

using PathList = std::vector<std::string>;

formats::Step cost_step(const std::string& id, const std::string& cost) {
    return {.selection = {.ids = {id}}, .field_operations = {{formats::FieldAction::set, "Cost", cost}}};
}

} // namespace

TEST_CASE("verbs see a buffer until it is dropped", "[library]") {
    const TempFolder folder;
    const std::string rules = folder.write("rules.ini", small_rules());
    formats::Project project({.engine = "yr"});
    const auto slips = [&] {
        return only(formats::validate(project, {.paths = {rules}}).outcome.findings, "key-case").size();
    };
    project.set_buffer(rules, small_rules());
    CHECK(project.changed_files().empty());
    project.set_buffer(rules, small_rules() + "crewed=yes\n");
    CHECK(slips() == 1);
    CHECK(project.changed_files() == PathList{rules});
    project.drop_buffer(rules);
    CHECK(slips() == 0);
    CHECK(project.save().empty());

    folder.write("rules.ini", small_rules() + "crewed=yes\n");
    project.reload();
    CHECK(slips() == 1);
}

TEST_CASE("edits are staged until they are saved, and a failed one leaves nothing", "[library]") {
    const TempFolder folder;
    const std::string rules = folder.write("rules.ini", small_rules());
    formats::Project project;
    CHECK(formats::edit(project, {{rules}, {cost_step("TOWER", "950")}}).differences.size() == 1);
    CHECK_THROWS_AS(formats::edit(project, {{rules},
                                            {cost_step("PLANT", "1"),
                                             {.selection = {.ids = {"PLANT"}}, .copy = "SHED"},
                                             cost_step("NONE", "1")}}),
                    formats::Error);
    CHECK(folder.read("rules.ini") == small_rules());
    CHECK(project.save() == PathList{rules});
    CHECK(folder.read("rules.ini") == replaced(small_rules(), "900", "950"));

    const formats::EditResult second = formats::edit(project, {{rules}, {cost_step("TOWER", "9000")}});
    CHECK(second.differences.at(0).before.value().text() == "950");
    CHECK(project.save() == PathList{rules});
    CHECK(folder.read("rules.ini") == replaced(small_rules(), "900", "9000"));
    CHECK(folder.names() == PathList{"rules.ini"});
}

TEST_CASE("a project saves every file or none", "[library]") {
    const TempFolder folder;
    const std::string rules = folder.write("rules.ini", small_rules());
    formats::Project project;
    formats::edit(project, {{rules}, {cost_step("TOWER", "950")}});
    project.set_buffer(folder.path("a.txt"), "new");
    SECTION("another program changed one") {
        folder.write("rules.ini", "[General]\n");
    }
    SECTION("one lies in an archive") {
        formats::pack_archive(project, {.paths = {rules}, .archive = folder.path("z.mix")});
        project.set_buffer(folder.path("z.mix/rules.ini"), "");
    }
    const PathList names = folder.names();
    const std::string bytes = folder.read("rules.ini");
    CHECK_THROWS_AS(project.save(), formats::Error);
    CHECK(folder.names() == names);
    CHECK(folder.read("rules.ini") == bytes);
    CHECK(project.read(folder.path("a.txt")) == "new");
}

TEST_CASE("a verb that writes leaves other buffers alone", "[library]") {
    const TempFolder folder;
    const std::string rules = folder.write("rules.ini", small_rules());
    const std::string notes = folder.path("notes.txt");
    formats::Project project;
    project.set_buffer(notes, "unsaved");
    formats::edit(project, {.paths = {rules}, .steps = {cost_step("TOWER", "950")}, .is_in_place = true});
    formats::edit(project, {.paths = {rules}, .steps = {cost_step("TOWER", "1")}, .output = "-"});
    folder.write("rules.ini", folder.read("rules.ini") + "crewed=yes\n");
    project.reload();
    CHECK(formats::validate(project, {.paths = {rules}, .fixes = true}).fixed == 1);
    CHECK(folder.read("rules.ini") == replaced(small_rules(), "900", "950") + "Crewed=yes\n");
    CHECK(folder.names() == PathList{"rules.ini"});
    CHECK(project.changed_files() == PathList{notes});
}

TEST_CASE("buffers are compared and merged, and a hit outlives its project", "[library]") {
    const TempFolder folder;
    const PathList paths{folder.write("rules.ini", small_rules()), folder.path("ours.ini"),
                         folder.path("theirs.ini")};
    std::vector<formats::Hit> hits;
    {
        formats::Project project;
        project.set_buffer(paths[1], replaced(small_rules(), "900", "950"));
        project.set_buffer(paths[2], replaced(small_rules(), "55", "60"));
        CHECK(formats::diff(project, {paths[0], paths[1]}).differences.at(0).field == "Cost");
        CHECK(formats::merge(project, {paths, "-"}).standard_output ==
              replaced(replaced(small_rules(), "900", "950"), "55", "60"));
        CHECK(project.changed_files().size() == 2);
        hits = formats::query(project,
                              {{paths[0]}, {.conditions = {{"Cost", formats::Comparison::greater, "500"}}}})
                   .hits;
        project.take_notices();
        CHECK(formats::query(project, {{paths[0]}, {.ids = {"NONE"}}}).hits.empty());
        CHECK(project.take_notices().size() == 1);
    }
    REQUIRE(hits.size() == 1);
    CHECK(hits[0].id() == "TOWER");
    CHECK(hits[0].fields().at(0).text() == "900");
}

TEST_CASE("the library refuses numbers outside their range", "[library]") {
    using Catch::Matchers::StartsWith;
    const TempFolder folder;
    const std::string rules = folder.write("rules.ini", small_rules());
    formats::Project project;
    CHECK_THROWS_WITH(formats::diff(project, {rules, rules, -1}), StartsWith("--tolerance"));
    CHECK_THROWS_WITH(formats::refs(project, {.paths = {rules}, .depth = 0}), StartsWith("--depth"));
    CHECK_THROWS_WITH(
        formats::merge(project, {.paths = {rules, rules, rules}, .output = "-", .marker_size = 0}),
        StartsWith("--marker-size"));
    CHECK_THROWS_WITH(formats::convert(project, {.options = {.voxel_export = {.zoom = 0}}}),
                      StartsWith("--zoom"));
    CHECK_THROWS_WITH(formats::convert(project, {.options = {.voxel_import = {.size = 256}}}),
                      StartsWith("--size"));
    CHECK_THROWS_WITH(formats::turrets(project, {.options = {.voxel_export = {.pitch = std::nan("")}}}),
                      StartsWith("--pitch"));
    CHECK_THROWS_WITH(
        formats::query(project, {{rules}, {.conditions = {{"Cost", formats::Comparison::less, "x"}}}}),
        StartsWith("--where"));
    CHECK_THROWS_AS(formats::turrets(project, {}), formats::Error);
}

TEST_CASE("a file that is saved under another format's name is converted or refused", "[library]") {
    const TempFolder folder;
    const auto model =
        formats::File::open(files_below(project_path("samples/ts-outpost/clean"), "vxl").at(0));
    model.save(folder.path("m.png"));
    CHECK(folder.read("m.png").starts_with("\x89PNG"));
    model.save(folder.path("m.tmp"));
    CHECK(folder.read("m.tmp") == model.bytes());
    CHECK_THROWS_AS(model.save(folder.path("m.zen")), formats::Error);
    CHECK(folder.names() == PathList{"m.png", "m.tmp"});
}
