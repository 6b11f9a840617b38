#include "codecs/picture/image.hpp"
#include "games/cnc/voxels/models.hpp"

#include <algorithm>

using namespace formats;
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

/// An upright square of 2 x 2 cells that shows the whole of the material's texture.
std::string obj_poster(const std::string& material) {
    return "mtllib a.mtl\nusemtl " + material +
           "\nv 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvn 0 0 1\n"
           "f 1/1/1 2/2/1 3/3/1 4/4/1\n";
}

/// Entry N is the grey N, N, N.
std::vector<std::string> grey_palette_option(const TempFolder& folder) {
    std::string bytes;
    for (int index = 0; index < 256; ++index) {
        bytes.append(3, static_cast<char>(index));
    }
    return {"--palette", folder.write("grey.pal", bytes)};
}

/// In file order, of the first section.
std::vector<int> imported_greys(const TempFolder& folder, const std::string& mesh) {
    const voxel::Vxl vxl = imported(folder, folder.write("a.obj", mesh), grey_palette_option(folder));
    std::vector<int> colours;
    for (const voxel::Voxel& voxel : vxl.sections.at(0).voxels) {
        colours.push_back(voxel.colour);
    }
    return colours;
}

/// Its rows from the top are the greys 50, 70 and 90, 110.
std::string grey_png() {
    Sink out;
    picture::write_png({2, 2, {{50, 50, 50, 255}, {70, 70, 70, 255}, {90, 90, 90, 255}, {110, 110, 110, 0}}},
                       out);
    return out.take();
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
    CHECK(vxl.sections[1].name == "Flag");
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
    CHECK_THAT(refusal("v 0,5 0,0 1,0\n"), has("'0,5'") && has("a point before the decimals"));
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

TEST_CASE("a concave face keeps its notch, wherever it lies", "[voxel]") {
    const TempFolder folder;
    // A square of 30 with a notch of 10 x 20.
    const std::string notched = "v -80 0 80\nv -50 0 80\nv -50 0 110\nv -60 0 110\nv -60 0 90\nv -70 0 90\n"
                                "v -70 0 110\nv -80 0 110\nf 1 2 3 4 \\\n5 6 7 8\n";
    CHECK(imported_greys(folder, notched).size() == 30 * 30 - 10 * 20);
}

TEST_CASE("a texture is found, and lies the right way up", "[voxel]") {
    const TempFolder folder;
    const TempFolder elsewhere;
    const auto greys_with = [&](const std::string& map) {
        folder.write("a.mtl", "newmtl my skin\nKd 1 1 1\nmap_Kd " + map + "\r\n");
        return imported_greys(folder, obj_poster("my skin"));
    };
    const std::vector upright{90, 50, 110, 70}; // column by column, from below
    folder.write("My Skin.png", grey_png());
    folder.write("maps/side.png", grey_png());
    // A TGA of 8-bit greys, whose rows start at the bottom.
    folder.write("skin.tga", "\0\0\3\0\0\0\0\0\0\0\0\0\2\0\2\0\x08\0"s + std::string{90, 110, 50, 70});
    for (const std::string& map : {"My Skin.png"s, "maps\\side.png"s, "Q:\\Art\\MY SKIN.PNG"s, "skin.tga"s,
                                   elsewhere.write("far.png", grey_png())}) {
        INFO(map);
        CHECK(greys_with(map) == upright);
    }
    CHECK(greys_with("-o 0.5 0 0 skin.tga") == std::vector{110, 70, 90, 50});
}

TEST_CASE("colours that cannot be had are announced", "[voxel]") {
    const TempFolder folder;
    const auto notices = [&] {
        const Result result =
            run({"convert", folder.write("a.obj", obj_poster("skin")), folder.path("a.vxl")});
        CHECK(result.status == 0);
        return result.err;
    };
    CHECK_THAT(notices(), has("library 'a.mtl' is missing"));
    folder.write("a.mtl", "newmtl other\n");
    CHECK_THAT(notices(), has("no library has the material 'skin'"));
    folder.write("a.mtl", "newmtl skin\nmap_Kd skin.img\n");
    CHECK_THAT(notices(), has("'skin.img' is left out: put it beside the OBJ"));
    const std::string tga_header = "\0\0\3\0\0\0\0\0\0\0\0\0\x40\0\x40\0\x08\0"s; // 64 x 64
    for (const std::string& bytes :
         {""s, "DDS |"s, grey_png().substr(0, 50), tga_header + std::string(2000, 'x')}) {
        folder.write("skin.img", bytes);
        CHECK_THAT(notices(), has("'skin.img' is left out: expected a whole PNG"));
    }
    CHECK(imported_greys(folder, obj_poster("skin")) == std::vector(4, 160));
}

TEST_CASE("Blender's materials are linear, and end with their object", "[voxel]") {
    const TempFolder folder;
    const std::string mesh = "mtllib a.mtl\ng first\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl paint\nf 1 2 3\n"
                             "g second\nv 1 0 0\nv 2 0 0\nv 2 1 0\nf 4 5 6\n";
    folder.write("a.mtl", "newmtl paint\nKd 0.2 0.2 0.2\n");
    CHECK(imported_greys(folder, mesh) == std::vector{51, 51});
    // In sRGB, 0.2 is 1.055 * 0.2^(1 / 2.4) - 0.055 = 0.4845, or 124 of 255.
    folder.write("a.mtl", "# Blender 3.4.1 MTL File: 'None'\nnewmtl paint\nKd 0.2 0.2 0.2\n");
    CHECK(imported_greys(folder, "# Blender 3.4.1\n" + mesh) == std::vector{124, 160});
}

TEST_CASE("vertex colours win over a material once they are painted", "[voxel]") {
    const TempFolder folder;
    folder.write("a.mtl", "newmtl paint\nKd 0.2 0.2 0.2\n");
    const std::string start = "mtllib a.mtl\nusemtl paint\n";
    CHECK(imported_greys(folder, start + obj_box(0, "1 1 1")).at(0) == 51);
    CHECK(imported_greys(folder, start + obj_box(0, "0.4 0.4 0.4") + "v 0 0 0\n").at(0) == 102);
}

TEST_CASE("the material of our GLB gives its indices back", "[voxel]") {
    const TempFolder folder;
    run_ok({"convert", folder.write("a.vxl", vxl_bytes({make_block({1, 1, 1})})), folder.path("a.glb")});
    CHECK_THAT(folder.read("a.glb"), has("\"palette_strip\""));
    folder.write("a.mtl", "newmtl palette_strip.001\nmap_Kd Image_0\n");
    // 18.5 / 256 is the middle of a house colour.
    CHECK(imported_greys(folder, "mtllib a.mtl\nusemtl palette_strip.001\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
                                 "vt 0.072266 0.5\nf 1/1 2/1 3/1\n") == std::vector{18});
}

TEST_CASE("an object whose name cannot be stored is numbered", "[voxel]") {
    const TempFolder folder;
    const std::string mesh = "o \n" + obj_box(0) + "o Корпус_танка\n" + obj_box(5);
    const voxel::Vxl vxl = imported(folder, folder.write("a.obj", mesh));
    CHECK(vxl.sections.at(0).name == "Section0");
    CHECK(vxl.sections.at(1).name == "Section1");
}
