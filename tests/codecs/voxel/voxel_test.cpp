#include "base/io/bytes.hpp"
#include "games/cnc/voxels/models.hpp"
#include "support/words.hpp"

#include <random>

using namespace formats;
using namespace testing;
using namespace std::string_literals;

namespace {

/// Byte by byte: one section of 2 x 1 x 5 cells, whose first column is `column` and whose second is empty.
std::string vxl_with_column(const std::string& column, char normals_mode = 4) {
    const std::string body = words({0, -1, std::ssize(column) - 1, -1}) + column;
    return "Voxel Animation\0"s + words({1, 1, 1, std::ssize(body)}) + "\x10\x1f" + std::string(768, '\0') +
           "Body\0left\xcc\0over\0"s + words({0, 1, 2}) + body + words({0, 8, 16, 0x3daaaaab}) +
           words({0x7fc00001, 0x80000000, 0x7f800000, 1}) + std::string(56, '\0') + "\2\1\5" + normals_mode;
}

// Voxels at z = 1 and 2, with colours 'a' and 'b' and normals 7 and 8.
const std::string one_run = "\1\2a\7b\10\2\2\0\0"s;
const std::string two_runs = "\1\1a\7\1\0\1b\10\1\2\0\0"s;

std::string edited(const std::string& bytes, std::string_view name, std::string_view filter) {
    const TempFolder folder;
    const std::string json = run_ok({"convert", folder.write(name, bytes), "-"});
    return run_ok({"convert", folder.write("edited.json", jq(json, filter)), "-"});
}

std::string refusal(const std::string& bytes, std::string_view name, std::string_view filter = {}) {
    const TempFolder folder;
    std::string path = folder.write(name, bytes);
    if (!filter.empty()) {
        path = folder.write("edited.json", jq(run_ok({"convert", path, "-"}), filter));
    }
    const Result result = run({"convert", path, "-"});
    CHECK(result.status == 2);
    return result.err;
}

std::string two_by_two_hva() {
    std::string bytes = "C:\\models\\tank\xe9\xcc"s + words({2, 2}) + "A\0\xcd"s + std::string(13, '\0') +
                        "B" + std::string(15, '\0');
    for (const std::int64_t first : {0x3f800000LL, 0x40000000LL, 0x40400000LL, 0x80000000LL}) { // 1, 2, 3, -0
        bytes += words({first}) + std::string(44, '\0');
    }
    return bytes;
}

} // namespace

TEST_CASE("columns are read run by run", "[voxel]") {
    const std::vector<voxel::Voxel> expected{{{0, 0, 1}, 'a', 7}, {{0, 0, 2}, 'b', 8}};
    for (const std::string& column : {one_run, two_runs}) {
        const voxel::Vxl vxl = voxel::read_vxl(make_source("a.vxl", vxl_with_column(column)));
        CHECK(vxl.sections.at(0).voxels == expected);
        CHECK(vxl.sections[0].name == "Body");
        CHECK(rest_of(vxl).layout.has_value() == (column == two_runs));
    }
    const voxel::Vxl unlit = voxel::read_vxl(make_source("a.vxl", vxl_with_column("\3\2ab\2", 0)));
    CHECK(unlit.sections.at(0).voxels == std::vector<voxel::Voxel>{{{0, 0, 3}, 'a'}, {{0, 0, 4}, 'b'}});
}

TEST_CASE("odd VXL files come back byte for byte", "[voxel]") {
    std::string swapped_tailers = vxl_bytes({make_block({1, 2, 3}), make_block({3, 2, 1})});
    std::swap(swapped_tailers[802 + 16], swapped_tailers[802 + 28 + 16]);
    const TempFolder folder;
    for (const std::string& bytes :
         {vxl_with_column(one_run), vxl_with_column(two_runs), vxl_with_column(one_run + "padding"),
          vxl_with_column("\3\2ab\7", 0), vxl_with_column(one_run) + "trailing",
          "X" + vxl_with_column(one_run).substr(1), swapped_tailers, vxl_bytes({})}) {
        check_round_trip(folder.write("odd.vxl", bytes));
    }
    check_schema(run_ok({"convert", folder.write("odd.vxl", vxl_with_column(two_runs)), "-"}), "vxl");
    check_prefixes(folder.path("odd.vxl"));
}

TEST_CASE("random grids survive writing and reading", "[voxel]") {
    std::mt19937 random(7);
    for (unsigned density = 0; density <= 10; ++density) {
        const voxel::VxlSection section = make_section({3, 4, 255}, [&](int, int, int) {
            return random() % 10 < density ? static_cast<int>(random() % 256) : -1;
        });
        const voxel::Vxl vxl = voxel::read_vxl(make_source("a.vxl", vxl_bytes({section})));
        CHECK(vxl.sections.at(0).voxels == section.voxels);
        CHECK(!rest_of(vxl.sections[0]).span_fault);
    }
}

TEST_CASE("an edit of VXL JSON changes only what it names", "[voxel]") {
    const std::string split_runs = vxl_with_column(two_runs);
    std::string renamed = split_runs;
    renamed.replace(802, 7, "Turret\0"s);
    CHECK(edited(split_runs, "a.vxl", ".sections[0].name = \"Turret\"") == renamed);
    std::string other_mode = split_runs;
    other_mode.back() = 2;
    CHECK(edited(split_runs, "a.vxl", ".sections[0].normals_mode = 2") == other_mode);
    CHECK(edited(split_runs, "a.vxl", ".sections[0].voxels[0][3] = 99") ==
          std::string(split_runs).replace(split_runs.find("a\7"), 1, "c"));
    CHECK(edited(split_runs, "a.vxl", "del(.sections[0].voxels[1])") == vxl_with_column("\1\1a\7\1\3\0\0"s));
    CHECK(edited(split_runs, "a.vxl", ".sections[0].voxels += [[0,0,0,99,1]]") ==
          vxl_with_column("\0\3c\1a\7b\10\3\2\0\0"s));
}

TEST_CASE("bad VXL files and JSON are refused with their place", "[voxel]") {
    const std::string good = vxl_with_column(one_run);
    CHECK_THAT(refusal(vxl_with_column("\4\2a\7b\10\2"), "a.vxl"),
               has("a.vxl:0x34e") && has("runs up to 6 cells, but the grid is 5 high"));
    CHECK_THAT(refusal(vxl_with_column("\1\2a\7b\10\2"), "a.vxl"), has("runs past the end of the body"));
    CHECK_THAT(refusal(std::string(good).replace(818, 1, "\5"), "a.vxl"), has("asks for tailer 5"));
    CHECK_THAT(refusal(std::string(good).replace(830, 1, "\x7f"), "a.vxl"), has("starts at byte 143"));
    CHECK_THAT(refusal(std::string(good).replace(23, 1, "\x7f"), "a.vxl"), has("section count"));
    CHECK_THAT(refusal(good, "a.vxl", ".sections[0].size[2] = 2"), has("voxel at 0,0,2 lies outside"));
    CHECK_THAT(refusal(good, "a.vxl", ".sections[0].voxels[0][2] = 2"), has("two voxels at 0,0,2"));
    CHECK_THAT(refusal(good, "a.vxl", ".sections[0].name = \"seventeen letters\""), has(".sections[0].name"));
}

TEST_CASE("HVA matrices are stored frame by frame", "[voxel]") {
    const TempFolder folder;
    const std::string path = folder.write("a.hva", two_by_two_hva());
    const std::string json = run_ok({"convert", path, "-"});
    CHECK(jq(json, "[.sections[].frames[][0]] == [1, 3, 2, \"-0\"]") == "true\n");
    check_schema(json, "hva");
    check_round_trip(path);
    check_prefixes(path);
    check_round_trip(folder.write("none.hva", std::string(16, '\0') + words({0xffffffff, 0}) + "trailing"));
    CHECK_THAT(refusal(two_by_two_hva(), "a.hva", "del(.sections[1].frames[0])"), has("expected 2 frames"));
    CHECK(edited(two_by_two_hva(), "a.hva", "del(.sections[].frames[1])") ==
          two_by_two_hva().substr(0, 24 + 32 + 96).replace(16, 1, "\1"));
}

TEST_CASE("a matrix may be three rows of four", "[voxel]") {
    const std::string hva = two_by_two_hva();
    CHECK(edited(hva, "a.hva", ".sections[].frames[] |= [.[0:4], .[4:8], .[8:12]]") == hva);
    CHECK_THAT(refusal(hva, "a.hva", ".sections[0].frames[0] = [1, 2, 3]"), has("12 numbers, row by row"));
}

TEST_CASE("content tells VXL and HVA from other files", "[voxel]") {
    const TempFolder folder;
    const auto format_of = [&](std::string_view name, const std::string& bytes) {
        return jq(run_ok({"dump", folder.write(name, bytes), "--format", "json"}), ".format");
    };
    CHECK(format_of("0a1b2c3d", two_by_two_hva()) == "\"hva\"\n");
    CHECK(format_of("tank.bak", vxl_with_column(one_run)) == "\"vxl\"\n");
    folder.write("ace-of-spades.vxl", std::string(std::size_t{2} << 20, '\1'));
    const auto malformed = only(validate({folder.path(), folder.write("empty.vxl", "")}), "malformed-file");
    REQUIRE(malformed.size() == 1);
    CHECK(malformed[0].place.file.ends_with("empty.vxl"));
}
