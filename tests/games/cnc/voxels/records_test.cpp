#include "games/cnc/voxels/models.hpp"
#include "games/cnc/voxels/records/records.hpp"
#include "verbs/registry.hpp"

#include <algorithm>

using namespace formats;
using namespace testing;

namespace {

std::unique_ptr<RecordView> view_of(const std::string& bytes) {
    const Source source = make_source("model", bytes);
    return bytes.starts_with("Voxel") ? cnc::voxels::vxl_records(source) : cnc::voxels::hva_records(source);
}

std::string applied(const std::string& bytes, const std::vector<Change>& changes) {
    Workspace workspace(all_formats());
    const Settings settings;
    view_of(bytes)->apply({workspace, settings, workspace.notices()}, changes);
    return std::string(workspace.staged().at(0).bytes);
}

Value field_of(const std::string& bytes, std::string_view name) {
    const auto fields = view_of(bytes)->fields(0);
    const auto found = std::ranges::find(fields, name, &Field::name);
    REQUIRE(found != fields.end());
    return found->value;
}

voxel::VxlSection striped(std::array<int, 4> colours) {
    return make_section({4, 1, 1}, [&](int x, int, int) { return colours[x]; });
}

} // namespace

TEST_CASE("VXL sections are renamed, moved, scaled, copied and deleted", "[voxel]") {
    const voxel::VxlSection block = make_block({2, 2, 2});
    const std::string bytes = vxl_bytes({block, striped({1, 2, 3, 4})});
    CHECK(view_of(bytes)->records()[0].key != view_of(bytes)->records()[1].key);
    CHECK(applied(bytes, {}) == bytes);

    voxel::VxlSection expected = block;
    expected.name = voxel::nearest_name("Hull");
    expected.scale = 0.5;
    expected.lower = {1, 0, -3};
    expected.upper = {9, 8, 5};
    CHECK(applied(bytes, {RenameRecord{0, "Hull"}, SetField{0, "scale", {0.5}}, DeleteRecord{1},
                          SetField{0, "upper", number_list(std::array{8, 8, 8})},
                          MoveRecord{0, {1, 0, -3}}}) == vxl_bytes({expected}));

    expected = block;
    expected.name = voxel::nearest_name("Twin");
    CHECK(applied(vxl_bytes({block}), {CopyRecord{0, "Twin"}}) == vxl_bytes({block, expected}));
    const auto other = view_of(bytes);
    CHECK(applied(vxl_bytes({block}), {AdoptRecord{other.get(), 1, no_record}}) == bytes);
}

TEST_CASE("colours are remapped all at once", "[voxel]") {
    const std::string bytes = vxl_bytes({striped({1, 2, 80, 95})});
    const auto recoloured = [&](std::string text) {
        return applied(bytes, {SetField{0, "recolour", {std::move(text)}}});
    };
    CHECK(recoloured("1:2,2:1") == vxl_bytes({striped({2, 1, 80, 95})}));
    CHECK(recoloured("80-95:16-31") == vxl_bytes({striped({1, 2, 16, 31})}));
    CHECK(recoloured("0-90:7") == vxl_bytes({striped({7, 7, 7, 95})}));
    for (const char* bad : {"1", "1:256", "3-1:5", "-1:5", "a:b", ""}) {
        CHECK_THROWS_AS(recoloured(bad), Error);
    }
}

TEST_CASE("edits that would break a VXL are refused", "[voxel]") {
    const std::string bytes = vxl_bytes({make_block({2, 2, 2})});
    for (const Change& change : std::vector<Change>{
             SetField{0, "size", number_list(std::array{1, 2, 2})}, SetField{0, "lower", {1.0}},
             RenameRecord{0, "seventeen letters"}, UnsetField{0, "scale"}, DeleteRecord{0}}) {
        CHECK_THROWS_AS(applied(bytes, {change}), Error);
    }
}

TEST_CASE("a change of cells is counted", "[voxel]") {
    const std::string before = vxl_bytes({striped({1, 2, 3, -1})});
    const std::string after = vxl_bytes({striped({-1, 5, 5, 4})});
    const auto describe = view_of(before)->field_type(0, "cells")->describe_change;
    CHECK(describe(field_of(before, "cells"), field_of(after, "cells")) ==
          "1 cell added, 1 cell removed, 2 cells recoloured");
    CHECK(applied(before, {SetField{0, "cells", field_of(after, "cells")}}) == after);
}

TEST_CASE("HVA offsets are set for one frame or moved for all", "[voxel]") {
    const auto at = [](float x, float y, float z) {
        return voxel::Matrix{1, 0, 0, x, 0, 1, 0, y, 0, 0, 1, z};
    };
    const std::string bytes = hva_bytes({{at(1, -0.0F, 3), at(4, 5, 6)}});
    CHECK(to_string(field_of(bytes, "offset.1")) == "4,5,6");
    CHECK(to_string(field_of(bytes, "rotation")) == "1,0,0,0,1,0,0,0,1");
    CHECK(!view_of(bytes)->field_type(0, "offset.2"));
    CHECK(applied(bytes, {MoveRecord{0, {10, 0, -1}}}) == hva_bytes({{at(11, -0.0F, 2), at(14, 5, 5)}}));
    CHECK(applied(bytes, {SetField{0, "offset.1", number_list(std::array{7, 8, 9})}}) ==
          hva_bytes({{at(1, -0.0F, 3), at(7, 8, 9)}}));
}

TEST_CASE("diff shows just what edit did to a model", "[voxel]") {
    const TempFolder folder;
    voxel::VxlSection hull = striped({1, 2, 3, 4});
    hull.name = voxel::nearest_name("Hull");
    const std::string before = folder.write("old.vxl", vxl_bytes({hull}));
    const std::string after = folder.path("new.vxl");
    run_ok({"edit", before, "--id", "Hull", "--rename", "Body", "--set", "recolour=2-3:9", "-o", after});
    CHECK(jq(run({"diff", before, after, "--format", "json"}).out,
             "[.changes[].field] | sort == [\"cells\", \"name\"]") == "true\n");
    CHECK_THAT(run({"diff", before, after}).out, has("2 cells recoloured"));
}

TEST_CASE("arithmetic on an HVA covers every frame once", "[voxel]") {
    const auto walk = [](float first, float second, float third) {
        const auto at = [](float x) { return voxel::Matrix{1, 0, 0, x, 0, 1, 0, 0, 0, 0, 1, 0}; };
        return hva_bytes({{at(first), at(second), at(third)}});
    };
    const TempFolder folder;
    const auto edited = [&](std::vector<std::string> options, std::string_view warning = "") {
        options.insert(options.begin(), {"edit", folder.write("m.hva", walk(8, 16, 24)), "--in-place"});
        const std::string err = run(options).err;
        CHECK((warning.empty() ? err.find("frames") == std::string::npos
                               : err.find(warning) != std::string::npos));
        return folder.read("m.hva");
    };
    CHECK(edited({"--scale", "offset=0.5"}) == walk(4, 8, 12));
    CHECK(edited({"--scale", "offset.*=0.5"}) == walk(4, 8, 12));
    CHECK(edited({"--scale", "offset=0.5", "--scale", "offset.1=2"}) == walk(4, 32, 12));
    CHECK(edited({"--scale", "offset.0=0.5"}) == walk(4, 16, 24));
    CHECK(edited({"--set", "offset.*=1,0,0"}) == walk(1, 1, 1));
    CHECK(edited({"--set", "offset=1,0,0"}, "only the first of 3 frames") == walk(1, 16, 24));
}

TEST_CASE("a section that is selected in a VXL and its HVA moves once", "[voxel]") {
    const TempFolder folder;
    const std::string model = vxl_bytes({make_block({2, 2, 2})});
    const std::string still = hva_bytes({{voxel::identity}});
    const Result result = run({"edit", folder.write("m.vxl", model), folder.write("M.HVA", still),
                               folder.write("other.hva", still), "--move", "0,0,12", "--in-place"});
    CHECK_THAT(result.err, has("m.vxl alone"));
    CHECK(folder.read("m.vxl") == applied(model, {MoveRecord{0, {0, 0, 12}}}));
    CHECK(folder.read("M.HVA") == still);
    CHECK(folder.read("other.hva") == applied(still, {MoveRecord{0, {0, 0, 12}}}));
}
