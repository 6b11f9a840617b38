#pragma once

#include "codecs/voxel/vxl.hpp"
#include "workspace/format.hpp"

#include <string>
#include <vector>

namespace formats::cnc::voxels {

/// Computes the normals of new sections, and writes them as a VXL with an HVA of one frame.
void write_new_model(const Job& job, std::vector<voxel::VxlSection> sections, const Palette& palette,
                     const std::string& output, Transaction& transaction);

void import_obj(const Job& job, const Input& input, const std::string& output, Transaction& transaction);

} // namespace formats::cnc::voxels
