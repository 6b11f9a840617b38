#include "base/io/bytes.hpp"
#include "codecs/mesh/decompose.hpp"
#include "games/cnc/voxels/models.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <random>

using namespace formats;
using namespace testing;

namespace {

ObjSummary exported(const std::vector<voxel::VxlSection>& sections,
                    const std::vector<std::vector<voxel::Matrix>>& frames) {
    const TempFolder folder;
    folder.write("a.hva", hva_bytes(frames));
    run_ok({"convert", folder.write("a.vxl", vxl_bytes(sections)), folder.path("a.obj")});
    return summarise_obj(folder.path("a.obj"));
}

std::string glb_json(const std::string& glb) {
    REQUIRE(glb.starts_with("glTF"));
    REQUIRE(load<std::uint32_t>(glb, 8) == glb.size());
    return glb.substr(20, load<std::uint32_t>(glb, 12));
}

} // namespace

TEST_CASE("hidden faces go, and the rest are merged", "[voxel]") {
    const auto hollow =
        make_section({3, 4, 5}, [](int x, int y, int z) { return x == 1 && y == 1 && z == 2 ? -1 : 40; });
    const ObjSummary box = exported({hollow}, {{voxel::identity}});
    CHECK(box.face_count == 6);
    CHECK(box.volume == Approx(60));
    CHECK(box.upper == std::array<float, 3>{4, 5, 3});

    // Two ends, and four sides in two colours each.
    const ObjSummary halves =
        exported({make_section({4, 2, 2}, [](int x, int, int) { return x / 2; })}, {{voxel::identity}});
    CHECK(halves.face_count == 10);
    CHECK(halves.material_count == 2);
}

TEST_CASE("the faces of a random surface enclose its voxels", "[voxel]") {
    std::mt19937 random(3);
    for (int round = 0; round < 5; ++round) {
        std::array<int, 64> heights{};
        std::ranges::generate(heights, [&] { return static_cast<int>(random() % 7); });
        const auto land = make_section({8, 8, 6}, [&](int x, int y, int z) {
            return z < heights[8 * x + y] ? static_cast<int>(random() % 2) : -1;
        });
        CHECK(exported({land}, {{voxel::identity}}).volume ==
              Approx(static_cast<double>(land.voxels.size())));
    }
}

TEST_CASE("mirrored sections face outward, and singular ones are left out", "[voxel]") {
    const voxel::Matrix mirror{-2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 12};
    const ObjSummary summary =
        exported({make_block({1, 1, 1}), make_block({9, 9, 9})}, {{mirror}, {voxel::Matrix{}}});
    CHECK(summary.objects == std::vector<std::string>{"section0"});
    CHECK(summary.volume == Approx(2));
    CHECK(summary.lower == std::array<float, 3>{0, 1, -2});
}

TEST_CASE("HVA frames become a stepped animation", "[voxel]") {
    const TempFolder folder;
    run_ok({"convert", project_path("samples/ts-outpost/clean/SCOUT.VXL"), folder.path("scout.glb")});
    // Eight frames, and one key that closes the loop.
    CHECK(jq(glb_json(folder.read("scout.glb")),
             "[.nodes[].name, (.nodes[1].translation | map(round)), (.animations[0].samplers[0] as $s | "
             "$s.interpolation, .accessors[$s.input].count)] == [\"Hull\", \"Radar\", [0, 18, -16], "
             "\"STEP\", 8 + 1]") == "true\n");

    const voxel::Matrix shear{1, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    folder.write("a.hva", hva_bytes({{voxel::Matrix{}, shear}}));
    run_ok({"convert", folder.write("a.vxl", vxl_bytes({make_block({1, 1, 1})})), folder.path("a.glb")});
    CHECK(jq(glb_json(folder.read("a.glb")),
             "[.nodes[0].scale, .nodes[0].children, .nodes[1].mesh] == [[0, 0, 0], [1], 0]") == "true\n");
}

TEST_CASE("any matrix is taken apart for glTF and put together again", "[voxel]") {
    std::mt19937 random(11);
    for (int round = 0; round < 200; ++round) {
        glm::mat4 matrix(1);
        for (int i = 0; i < 12; ++i) {
            matrix[i % 4][i / 4] = static_cast<float>(random() % 4001) / 1000 - 2;
        }
        const mesh::Decomposed parts = mesh::decompose(matrix);
        const glm::mat4 turned =
            glm::translate(glm::mat4(1), parts.translation) * glm::mat4_cast(parts.rotation);
        const glm::mat4 error =
            glm::scale(turned, parts.scale) * glm::mat4_cast(parts.inner_rotation) - matrix;
        CHECK(glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) + glm::length(error[3]) <
              2e-3F);
    }
    CHECK(!mesh::decompose(glm::scale(glm::rotate(glm::mat4(1), 1.0F, {1, 2, 3}), {-1, 2, 3})).shears);
}

TEST_CASE("the palette is the stated one, the mod's, the file's or ours", "[voxel]") {
    const TempFolder folder;
    voxel::Vxl vxl{.sections = {make_block({1, 1, 1}, 40)}};
    const auto convert = [&](std::vector<std::string> options) {
        Sink bytes;
        write_vxl(vxl, bytes);
        options.insert(options.begin(),
                       {"convert", folder.write("a.vxl", bytes.take()), folder.path("a.obj")});
        const std::string notices = run(options).err;
        return notices + folder.read("a.mtl");
    };
    CHECK_THAT(convert({}), has("guess, from the built-in palette"));
    vxl.palettes[0].colours[40] = {255, 0, 0};
    CHECK_THAT(convert({}), has("guess, from the palette inside the VXL") && has("Kd 1.0000 0.0000 0.0000"));
    folder.write("UNITTEM.PAL", std::string(768, 51)); // 51 * 4 / 255 = 0.8
    CHECK_THAT(convert({}), !has("guess") && has("Kd 0.8000 0.8000 0.8000"));
    CHECK_THAT(convert({"--palette", folder.write("other.pal", std::string(768, 102))}), has("Kd 0.4000"));
}

TEST_CASE("wild bounds are refused", "[voxel]") {
    const TempFolder folder;
    write_with_models(folder, "--- a.vxl\nlength: nan\n");
    for (const char* output : {"a.png", "a.obj", "a.glb", "a.vox"}) {
        CHECK_THAT(run({"convert", folder.path("a.vxl"), folder.path(output)}).err, has("found nan"));
    }
    CHECK(folder.names().size() == 1);
}
