#include "base/io/bytes.hpp"
#include "games/cnc/voxels/export/render.hpp"
#include "games/cnc/voxels/models.hpp"
#include "games/cnc/voxels/normals.hpp"

#include <algorithm>
#include <cmath>

using namespace formats;
using namespace formats::cnc::voxels;
using namespace testing;

namespace {

constexpr picture::Rgba red{200, 0, 0, 255};
constexpr picture::Rgba blue{0, 0, 200, 255};

Look plain_look(int zoom) {
    Look look{.zoom = zoom};
    look.palette[1] = {200, 0, 0};
    look.palette[2] = {0, 0, 200};
    return look;
}

/// Unlit, with a red nose and a blue tail.
Model rod() {
    voxel::VxlSection section = make_section({21, 1, 1}, [](int x, int, int) {
        return x == 20 ? 1 : x == 0 ? 2 : 3;
    });
    section.normals_mode = 0;
    return {.vxl = {.sections = {section}}};
}

glm::vec2 centre_of(const picture::Image& image, picture::Rgba colour) {
    glm::vec3 sum(0);
    for (int i = 0; i < std::ssize(image.pixels); ++i) {
        sum += image.pixels[i] == colour ? glm::vec3(glm::ivec3(i % image.width, i / image.width, 1))
                                         : glm::vec3(0);
    }
    REQUIRE(sum.z > 0);
    return sum / sum.z;
}

/// A PNG's width and height are big-endian numbers at bytes 16 and 20.
std::pair<int, int> png_size(const std::string& png) {
    REQUIRE(png.starts_with("\x89PNG"));
    const auto number = [&](std::size_t at) {
        return load<std::uint8_t>(png, at + 2) * 256 + load<std::uint8_t>(png, at + 3);
    };
    return {number(16), number(20)};
}

} // namespace

TEST_CASE("the first section's scale moves every section", "[voxel]") {
    Model model{.vxl = {.sections = {make_block({1, 1, 1}), make_block({2, 1, 1})}}};
    model.vxl.sections[0].scale = 0.5;
    model.vxl.sections[1].upper = {8, 2, 2};
    const voxel::Matrix quarter_turn{0, -1, 0, 20, 1, 0, 0, 0, 0, 0, 1, 0};
    model.hva = {.sections = {{{}, {voxel::identity, {}}}, {{}, {voxel::identity, quarter_turn}}}};
    // Frame 3 is frame 1, which hides section 0. The centres (2, 1, 1) and (6, 1, 1) turn to (-1, 2, 1) and
    // (-1, 6, 1), and move by 20 * 0.5.
    const Box box = extent(model, 3);
    CHECK(box.lower == glm::vec3(9, 2, 1));
    CHECK(box.upper == glm::vec3(9, 6, 1));
}

TEST_CASE("facings go clockwise from north, through the game's camera", "[voxel]") {
    // 20 cells at zoom 4. A map axis runs at 45 degrees, and depth is halved on screen.
    const float across = 80 * std::sqrt(0.5F);
    const Model model = rod();
    for (const auto& [facing, expected] : {std::pair{0, glm::vec2(across, -across / 2)},
                                           {4, {80, 0}},
                                           {8, {across, across / 2}},
                                           {20, {-80, 0}}}) {
        const picture::Image image = render({{{&model, facing_matrix(facing)}}}, plain_look(4));
        CHECK(glm::distance(centre_of(image, red) - centre_of(image, blue), expected) < 2);
    }
    const picture::Image upright = render({{{&model, pitch_matrix(90)}}}, plain_look(4));
    CHECK(centre_of(upright, blue).y - centre_of(upright, red).y == Approx(80 * std::sqrt(0.75)).margin(2));
}

TEST_CASE("a VPL row is picked by the normal", "[voxel]") {
    Model model{.vxl = {.sections = {make_block({4, 4, 4})}}};
    model.vxl.sections[0].normals_mode = ts_normals;
    Look look = plain_look(4);
    const auto is_drawn_with_row = [&](std::uint8_t normal, int row) {
        for (voxel::Voxel& voxel : model.vxl.sections[0].voxels) {
            voxel.normal = normal;
        }
        look.lights.assign(32, {});
        look.lights[row].fill(1);
        return std::ranges::count(render({{{&model}}}, look).pixels, red) > 0;
    };
    CHECK(is_drawn_with_row(255, 16));
    for (std::uint8_t index = 0; index < 36; ++index) {
        // The light (-0.707, 0, 0.707) of the view is (-0.067, -0.933, 0.354) on the map.
        const float lit = 16 * glm::dot(normal_table(ts_normals)[index], glm::vec3(-0.067F, -0.933F, 0.354F));
        CHECK((is_drawn_with_row(index, static_cast<int>(std::max(0.0F, lit - 0.02F))) ||
               is_drawn_with_row(index, static_cast<int>(std::max(0.0F, lit + 0.02F)))));
    }
}

TEST_CASE("Red Alert 2 has its own light, with a highlight", "[voxel]") {
    const Model model{.vxl = {.sections = {make_block({1, 1, 1})}}};
    const std::array<int, 256> levels = light_levels({&model}, Lighting::ra2);
    // The light (-0.5, -0.707, 0.5) of the view on the map, and halfway from there to straight up.
    const glm::vec3 light(0.2026F, -0.9097F, -0.3624F);
    const glm::vec3 halfway(0.1794F, -0.8056F, 0.5646F);
    for (std::size_t i = 0; i < normal_table(ra2_normals).size(); ++i) {
        const glm::vec3 normal = normal_table(ra2_normals)[i];
        const float shine = std::max(0.0F, glm::dot(normal, halfway));
        const float lit = 16 * (std::max(0.0F, glm::dot(normal, light)) + shine / (3 - 2 * shine));
        CHECK(levels[i] == Approx(lit - 0.5).margin(0.52));
    }
}

TEST_CASE("the engine picks the light, or else the normals do", "[voxel]") {
    const TempFolder folder;
    const std::string path = folder.path("a.vxl");
    const auto picture = [&](std::vector<std::string> options) {
        options.insert(options.begin(), {"convert", path, folder.path("a.png")});
        run_ok(options);
        return folder.read("a.png");
    };
    for (const auto& [own, other] : {std::pair{"ts", "ra2"}, {"ra2", "ts"}}) {
        run_ok({"convert", project_path("samples/ts-outpost/clean/SCOUTBARL.VXL"), path, "--normals", own});
        CHECK(picture({}) == picture({"--engine", own}));
        CHECK(picture({}) != picture({"--engine", other}));
    }
}

TEST_CASE("the README's picture is what its command in docs/turrets.md draws", "[voxel]") {
    const TempFolder folder;
    run_ok({"turrets", project_path("samples/ts-outpost/clean"), "--export", folder.path(), "--zoom=6",
            "--facing=7", "--turret-turn=-2", "--pitch=15", "--house-colour=2f6fe0"});
    const auto pixels_of = [](const std::string& path) {
        return picture::read_image(make_source(path, read_bytes(path))).pixels;
    };
    const auto drawn = pixels_of(folder.path("SCOUT.png"));
    const auto shown = pixels_of(project_path("docs/images/scout.png"));
    REQUIRE(drawn.size() == shown.size());
    std::size_t different = 0;
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        different += drawn[i] == shown[i] ? 0 : 1;
    }
    CHECK(different < drawn.size() / 1000); // another compiler may round an edge the other way
}

TEST_CASE("previews are single pictures or sheets", "[voxel]") {
    const TempFolder folder;
    const std::string scout = project_path("samples/ts-outpost/clean/SCOUT.VXL");
    const auto picture = [&](std::vector<std::string> options) {
        options.insert(options.begin(), {"convert", scout, folder.path("a.png")});
        run_ok(options);
        return folder.read("a.png");
    };
    const auto [width, height] = png_size(picture({"--zoom", "1"}));
    CHECK(png_size(picture({"--zoom", "3"})) == std::pair(3 * width, 3 * height));
    const auto sheet = png_size(picture({"--zoom", "1", "--facings", "16"}));
    CHECK((sheet.first >= 8 * width && sheet.first % 8 == 0 && sheet.second >= 2 * height));
    CHECK(picture({"--frame", "8"}) == picture({}));
    CHECK(picture({"--frame", "2"}) != picture({}));
    CHECK(picture({"--house-colour", "2060ff"}) != picture({}));
    CHECK_THAT(run({"convert", scout, folder.path("b.png"), "--facing", "32"}).err, has("--facing"));
    CHECK_THAT(run({"convert", scout, folder.path("b.png"), "--palette", scout}).err, has("768 bytes"));
}
