#include "games/cnc/voxels/model.hpp"
#include "games/cnc/voxels/models.hpp"
#include "games/cnc/voxels/normals.hpp"

#include <glm/trigonometric.hpp>

using namespace formats;
using namespace formats::cnc::voxels;
using namespace testing;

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
