// Repaints a turret and gives it a second frame. Run it in a copy of samples/ts-outpost/clean.
#include <formats/voxel.hpp>

#include <iostream>

int main() {
    try {
        auto model = formats::voxel::Model::open("SCOUTTUR.VXL"); // with its HVA
        for (auto& voxel : model.vxl.sections.at(0).voxels) {
            // clang-format off
            if (voxel.colour == 16) voxel.colour = 17; // NOLINT(readability-braces-around-statements)
            // clang-format on
        }
        model.hva.sections.at(0).frames.push_back(model.hva.sections.at(0).frames.at(0));
        model.save("NEWTUR.VXL"); // both files, or neither
    } catch (const formats::Error& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
