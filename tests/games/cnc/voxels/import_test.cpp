#include "base/bytes.hpp"
#include "games/cnc/voxels/model.hpp"
#include "games/cnc/voxels/models.hpp"
#include "games/cnc/voxels/normals.hpp"

#include <glm/trigonometric.hpp>

using namespace formats;
using namespace formats::cnc::voxels;
using namespace testing;
using namespace std::string_literals;

namespace {

/// From `x` to `x` + 2, 0 to 1 and 0 to 4, with one group for the ends and one for the rest.
std::string obj_box(int x, std::string_view vertex_colour = "") {
    std::string text;
    for (int corner = 0; corner < 8; ++corner) {
        text +=
            fmt::format("v {} {} {} {}\n", x + corner % 2 * 2, corner / 2 % 2, corner / 4 * 4, vertex_colour);
    }
    return text + "g ends\nf -8 -6 -5 -7\nf -4 -3 -1 -2\ng sides\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 "
                  "-6\nf -7 -5 -1 -3\n";
}

voxel::Vxl imported(const TempFolder& folder, const std::string& input,
                    std::vector<std::string> options = {}) {
    options.insert(options.begin(), {"convert", input, folder.path("new.vxl")});
    run_ok(options);
    return read_vxl_file(folder.path("new.vxl"));
}

std::vector<voxel::Voxel> without_normals(std::vector<voxel::Voxel> voxels) {
    for (voxel::Voxel& voxel : voxels) {
        voxel.normal = 0;
    }
    return voxels;
}

std::string numbers(std::initializer_list<std::int64_t> values) {
    Sink out;
    for (const std::int64_t value : values) {
        store<std::int32_t>(out, static_cast<std::int32_t>(value));
    }
    return out.take();
}

std::string chunk(const std::string& id, const std::string& content) {
    return id + numbers({std::ssize(content), 0}) + content;
}

std::string text(const std::string& characters) {
    return numbers({std::ssize(characters)}) + characters;
}

/// A rod of 4 x 1 x 1 with one voxel of colour 1 at its start, then more chunks.
std::string vox_file(const std::string& more) {
    const std::string chunks =
        chunk("SIZE", numbers({4, 1, 1})) + chunk("XYZI", numbers({1}) + "\0\0\0\1"s) + more;
    return "VOX " + numbers({150}) + "MAIN" + numbers({0, std::ssize(chunks)}) + chunks;
}

std::string transform(int node, int child, const std::string& key, const std::string& value) {
    return chunk("nTRN", numbers({node, 0, child, -1, 0, 1, 1}) + text(key) + text(value));
}

} // namespace

TEST_CASE("a mesh becomes a solid or a shell of the chosen size", "[voxel]") {
    const TempFolder folder;
    const std::string path = folder.write("box.obj", obj_box(0));
    const voxel::Vxl solid = imported(folder, path, {"--size", "16"});
    REQUIRE(solid.sections.size() == 1);
    CHECK(solid.sections[0].size == voxel::Cell{16, 8, 4});
    CHECK(solid.sections[0].voxels.size() == 16 * 8 * 4);
    CHECK(validate({folder.path("new.vxl")}).empty());
    CHECK(imported(folder, path, {"--size", "16", "--fill", "shell"}).sections[0].voxels.size() ==
          16 * 8 * 4 - 14 * 6 * 2);
    CHECK(imported(folder, path, {"--up", "z"}).sections[0].size == voxel::Cell{2, 1, 4});
    CHECK(imported(folder, path, {"--engine", "ts"}).sections[0].normals_mode == 2);
}

TEST_CASE("a slanted closed mesh has no leaks", "[voxel]") {
    const TempFolder folder;
    const std::string octahedron = "v 1 0 0\nv -1 0 0\nv 0 1 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1\n"
                                   "f 1 3 5\nf 3 2 5\nf 2 4 5\nf 4 1 5\nf 3 1 6\nf 2 3 6\nf 4 2 6\nf 1 4 6\n";
    const std::size_t count =
        imported(folder, folder.write("a.obj", octahedron), {"--size", "60"}).sections[0].voxels.size();
    // Its volume is 4/3 r^3, and a cell that it touches has its centre within r + 1.5.
    CHECK(count > 4 * 30 * 30 * 30 / 3);
    CHECK(count < 4 * 32 * 32 * 32 / 3);
}

TEST_CASE("each object is a section, in its place and colour", "[voxel]") {
    const TempFolder folder;
    folder.write("My Paint.MTL", "newmtl red\r\nKd 1 0 0\r\nnewmtl palette_18\r\nKd 0 1 0\r\n");
    const std::string path =
        folder.write("a.obj", "\xef\xbb\xbfmtllib my paint.mtl\no Hull\nusemtl red\n" + obj_box(0) +
                                  "o Flag\nusemtl palette_18\n" + obj_box(10));
    const voxel::Vxl vxl = imported(folder, path);
    REQUIRE(vxl.sections.size() == 2);
    CHECK(voxel::text_of(vxl.sections[1].name) == "Flag");
    CHECK(vxl.sections[1].lower == voxel::Point{0, 10, 0});
    CHECK(vxl.sections[1].voxels[0].colour == 18);
    CHECK(vxl.sections[0].voxels[0].colour == 200); // the brightest red outside the house colours
    CHECK(imported(folder, path, {"--house-colour", "ff0000"}).sections[0].voxels[0].colour == 16);
    for (const char* white : {"1 1 1", "255 255 255"}) {
        CHECK(imported(folder, folder.write("b.obj", obj_box(0, white))).sections[0].voxels[0].colour == 32);
    }
}

TEST_CASE("a mesh that cannot be used says what to change", "[voxel]") {
    const TempFolder folder;
    const auto refusal = [&](const std::string& mesh) {
        const Result result = run({"convert", folder.write("a.obj", mesh), folder.path("a.vxl")});
        CHECK(result.status == 2);
        return result.err;
    };
    CHECK_THAT(refusal(""), has("the mesh is empty"));
    CHECK_THAT(refusal("v 0 0 0\nv 1 nan 0\nv 0 1 0\nf 1 2 3\n"), has("a.obj:2:5") && has("finite"));
    CHECK_THAT(refusal("v 0 0 0\nv 300 0 0\nv 0 1 0\nf 1 2 3\n"), has("needs 300 cells") && has("--size"));
    CHECK_THAT(refusal("v 0 0 0\nv 1 0 0\nf 1 2 3\n"), has("a.obj:3:7"));
    CHECK_THAT(refusal("v 1 1 1\nf 1 1 1\n"), has("0 units long"));
    CHECK(folder.names().size() == 1);
}

TEST_CASE("our own OBJ comes back with its cells, indices and pivot", "[voxel]") {
    const TempFolder folder;
    const std::string turret = project_path("samples/ts-outpost/clean/SCOUTTUR.VXL");
    run_ok({"convert", turret, folder.path("a.obj")});
    const voxel::VxlSection before = read_vxl_file(turret).sections[0];
    const voxel::VxlSection after =
        imported(folder, folder.path("a.obj"), {"--fill", "shell"}).sections.at(0);
    CHECK(after.lower == before.lower);
    CHECK(after.size == before.size);
    CHECK(
        std::ranges::includes(before.voxels, after.voxels, [](const voxel::Voxel& a, const voxel::Voxel& b) {
            return std::pair(file_order(a), a.colour) < std::pair(file_order(b), b.colour);
        }));
    CHECK(imported(folder, folder.path("a.obj")).sections.at(0).voxels.size() == before.voxels.size());
}

TEST_CASE("VXL to .vox and back keeps cells and indices, colour 0 too", "[voxel]") {
    const TempFolder folder;
    voxel::VxlSection section =
        make_section({5, 51, 3}, [](int x, int y, int z) { return z == 1 ? 5 * y + x : -1; });
    section.lower = {-7, 3, 2};
    section.upper = {-2, 54, 5};
    const Result there = run({"convert", folder.write("a.vxl", vxl_bytes({section, make_block({1, 2, 3})})),
                              folder.path("a.vox")});
    CHECK_THAT(there.err, has("colour 255 stands in on 1 voxel") && has("cannot hold normals"));
    const voxel::Vxl back = imported(folder, folder.path("a.vox"));
    REQUIRE(back.sections.size() == 2);
    CHECK(without_normals(back.sections[0].voxels) == section.voxels);
    CHECK(back.sections[0].lower == section.lower);

    const auto every_colour = make_section({16, 16, 1}, [](int x, int y, int) { return 16 * y + x; });
    CHECK_THAT(run({"convert", folder.write("a.vxl", vxl_bytes({every_colour})), folder.path("a.vox")}).err,
               has("cannot be undone"));
}

TEST_CASE("a .vox scene graph turns and moves its models", "[voxel]") {
    const TempFolder folder;
    const std::string shape = chunk("nSHP", numbers({2, 0, 1, 0, 0}));
    // 17 is a quarter turn to the left. The rod spans x -2 to 2 and y 0 to 1, so y -2 to 2 and x -1 to 0
    // then.
    const std::string scene = vox_file(transform(0, 1, "_t", "10 20 30") + transform(1, 2, "_r", "17") +
                                       shape + chunk("MATL", "?"));
    const voxel::VxlSection section = imported(folder, folder.write("a.vox", scene)).sections.at(0);
    CHECK(section.lower == voxel::Point{9, 18, 30});
    CHECK(section.size == voxel::Cell{1, 4, 1});
    CHECK(without_normals(section.voxels) == std::vector<voxel::Voxel>{{{0, 0, 0}, 32}}); // white

    const std::string loop = vox_file(transform(0, 0, "_t", "1 0 0"));
    CHECK_THAT(run({"convert", folder.write("a.vox", loop), folder.path("a.vxl")}).err, has("holds itself"));
    for (std::size_t length = 0; length < scene.size(); ++length) {
        CHECK(run({"convert", folder.write("a.vox", scene.substr(0, length)), folder.path("a.vxl")}).status ==
              2);
    }
}

TEST_CASE("normals of a sphere are within 12 degrees", "[voxel]") {
    const auto from_middle = [](glm::vec3 cell) { return cell - 15.5F; };
    voxel::VxlSection shell = make_section({32, 32, 32}, [&](int x, int y, int z) {
        const float radius = glm::length(from_middle({x, y, z}));
        return radius < 16 && radius > 14 ? 40 : -1;
    });
    compute_normals(shell, ra2_normals);
    double sum = 0;
    int count = 0;
    for (const voxel::Voxel& voxel : shell.voxels) {
        const glm::vec3 outward = from_middle(to_vector(voxel.cell));
        const glm::vec3 sizes = glm::abs(outward);
        // On the surface: one step along its largest axis leaves the sphere.
        if (glm::dot(outward, outward) + 2 * std::max({sizes.x, sizes.y, sizes.z}) + 1 >= 16 * 16) {
            const float cosine = glm::dot(normal_table(ra2_normals)[voxel.normal], glm::normalize(outward));
            sum += glm::degrees(std::acos(std::min(cosine, 1.0F)));
            ++count;
        }
    }
    CAPTURE(count);
    CHECK(sum / count < 12);
}

TEST_CASE("normals change only on request, and nothing else with them", "[voxel]") {
    const TempFolder folder;
    const std::string path = folder.write("plate.vxl", vxl_bytes({make_block({20, 20, 1})}));
    imported(folder, path);
    CHECK(folder.read("new.vxl") == folder.read("plate.vxl"));
    const voxel::VxlSection plate = imported(folder, path, {"--normals", "ts"}).sections.at(0);
    CHECK(plate.normals_mode == 2);
    CHECK(without_normals(plate.voxels) == make_block({20, 20, 1}).voxels);
    CHECK(normal_table(2)[plate.voxels[10 * 20 + 10].normal].z > 0.9F);
}
