#include "support/catch.hpp"
#include "support/support.hpp"

#include <formats/project.hpp>
#include <formats/rules.hpp>
#include <formats/voxel.hpp>

#include <filesystem>

using namespace testing;

TEST_CASE("saving a buffer does not undo what another program wrote meanwhile", "[library]") {
    const TempFolder folder;
    if (GENERATE(false, true)) {
        folder.write("rules.ini", "[A]\n");
    }
    formats::Project project;
    project.set_buffer(folder.path("rules.ini"), "[B]\n");
    folder.write("rules.ini", "[Theirs]\n");
    CHECK_THROWS_AS(project.save(), formats::Error);
    CHECK(folder.read("rules.ini") == "[Theirs]\n");
}

TEST_CASE("rules are not saved into another mod after a change of folder", "[library]") {
    const TempFolder folder;
    const std::string text = "[BuildingTypes]\n0=HUT\n[HUT]\nCost=1\n";
    folder.write("a/rules.ini", text);
    folder.write("b/rules.ini", text);
    const auto home = std::filesystem::current_path();
    std::filesystem::current_path(folder.path("a"));
    auto rules = formats::cnc::Rules::open("rules.ini");
    rules.building("HUT").value().set("Cost", 2);
    std::filesystem::current_path(folder.path("b"));
    CHECK_THROWS_AS(rules.save(), formats::Error);
    std::filesystem::current_path(home);
    CHECK(folder.read("b/rules.ini") == text);
}

TEST_CASE("a model is not saved beside an HVA with too few sections", "[library]") {
    const TempFolder folder;
    folder.copy_from(project_path("samples/ts-outpost/clean"));
    auto model = formats::voxel::Model::open(folder.path("SCOUT.VXL"));
    model.vxl.sections.push_back(formats::voxel::VxlSection(model.vxl.sections.front()));
    model.hva = {};
    CHECK_THROWS_AS(model.save(folder.path("SCOUT.VXL")), formats::Error);
}
