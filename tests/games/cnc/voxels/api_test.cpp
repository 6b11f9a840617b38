#include "support/support.hpp"

#include <formats/voxel.hpp>

#include <functional>

using namespace testing;

namespace {

using Pair = formats::voxel::Model;

Pair new_pair() {
    Pair model;
    model.vxl.sections.push_back(
        {.name = "Hull", .size = {4, 2, 3}, .voxels = {{{3, 1, 2}, 40}, {{0, 0, 0}, 16}}});
    return model;
}

} // namespace

TEST_CASE("a model is opened, changed and saved with its HVA", "[voxel][library]") {
    const TempFolder folder;
    const std::string sample = project_path("samples/ts-outpost/clean/SCOUTTUR");
    Pair model = Pair::open(sample + ".VXL");
    model.save(folder.path("SAME.VXL"));
    CHECK(folder.read("SAME.VXL") == read_bytes(sample + ".VXL"));
    CHECK(folder.read("SAME.HVA") == read_bytes(sample + ".HVA"));

    model.vxl.sections.at(0).voxels.at(0).colour = 201;
    model.hva.sections.at(0).frames.push_back({1, 0, 0, 7, 0, 1, 0, 8, 0, 0, 1, 9});
    folder.write("new.HVA", "old");
    model.save(folder.path("new.vxl"));
    CHECK(folder.names() == std::vector<std::string>{"SAME.HVA", "SAME.VXL", "new.HVA", "new.vxl"});
    CHECK_THAT(run({"diff", sample + ".VXL", folder.path("new.vxl")}).out, has("1 cell recoloured"));
    CHECK(jq(run_ok({"dump", folder.path("new.HVA"), "--format", "json"}),
             ".sections[0].offsets[1] == [7,8,9]") == "true\n");

    Pair::open(folder.write("alone.vxl", model.vxl.bytes())).save(folder.path("alone.vxl"));
    CHECK(folder.names().size() == 5);
}

TEST_CASE("a model made from nothing is sound", "[voxel][library]") {
    const TempFolder folder;
    new_pair().save(folder.path("a.vxl"));
    CHECK(validate({folder.path()}).empty());
    const Pair model = Pair::open(folder.path("a.vxl"));
    const auto& hull = model.vxl.sections.at(0);
    CHECK(hull.lower == formats::voxel::Point{-2, -1, 0});
    CHECK(hull.upper == formats::voxel::Point{2, 1, 3});
    CHECK(hull.voxels.at(0).colour == 16);
    CHECK(hull.voxels.at(0).normal != 0);
    run_ok({"convert", folder.path("a.vxl"), folder.path("lit.vxl"), "--normals", "ra2"});
    CHECK(folder.read("lit.vxl") == folder.read("a.vxl"));
    CHECK(model.vxl.palettes.at(0).colours[16][0] > 200);
    CHECK(model.hva.sections.at(0).name == "Hull");
    CHECK(model.hva.sections.at(0).frames == std::vector{formats::voxel::identity});
}

TEST_CASE("a misused model is refused with the place, and nothing is written", "[voxel][library]") {
    const TempFolder folder;
    const auto refused = [&](const std::function<void(Pair&)>& spoil, const std::string& message) {
        Pair model = new_pair();
        spoil(model);
        CHECK_THROWS_WITH(model.save(folder.path("a.vxl")), has(message));
        CHECK(folder.names().empty());
    };
    const auto still = formats::voxel::identity;
    refused([](Pair& m) { m.vxl.sections[0].voxels.push_back({{4, 0, 0}}); }, "4,0,0 lies outside");
    refused([](Pair& m) { m.vxl.sections[0].voxels.push_back({{3, 1, 2}}); }, "two voxels at 3,1,2");
    refused([](Pair& m) { m.vxl.sections[0].name = "seventeen letters"; }, "a.vxl: .sections[0]");
    refused([](Pair& m) { m.vxl.sections[0].name = "Башня"; }, "a.vxl: .sections[0]");
    refused([](Pair& m) { m.vxl.sections[0].normals_mode = 9; }, "found 9");
    refused([](Pair& m) { m.vxl.sections.clear(); }, "at least one section");
    refused([](Pair& m) { m.hva.sections.resize(1); }, "at least one frame");
    refused([&](Pair& m) { m.hva.sections = {{"A", {still}}, {"B", {still, still}}}; },
            "a.hva: .sections[1]");
    refused(
        [&](Pair& m) {
            m.vxl.sections.push_back(m.vxl.sections[0]);
            m.hva.sections = {{"A", {still}}};
        },
        "expected 2 sections");
    CHECK_THROWS_WITH(new_pair().save(folder.path("a.png")), has("ends in .vxl"));
    CHECK_THROWS_WITH(formats::voxel::Vxl::parse("Voxel", "short.vxl"), has("short.vxl:0x"));

    folder.write("b.hva/in-the-way", "");
    CHECK_THROWS_AS(new_pair().save(folder.path("b.vxl")), formats::Error);
    CHECK(folder.names().size() == 1);
}
