#pragma once

#include "workspace/format.hpp"

#include <string>

// Between VXL and MagicaVoxel's `.vox`.
namespace formats::cnc::voxels {

void export_vox(const ConvertJob& job, const Input& input, const std::string& output,
                Transaction& transaction);
void import_vox(const ConvertJob& job, const Input& input, const std::string& output,
                Transaction& transaction);

} // namespace formats::cnc::voxels
