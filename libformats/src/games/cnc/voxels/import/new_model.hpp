#pragma once

#include "codecs/voxel/vxl.hpp"
#include "workspace/format.hpp"

#include <string>
#include <vector>

namespace formats::cnc::voxels {

/// What an import has made. The sections have no normals yet.
struct NewModel {
    std::vector<voxel::VxlSection> sections;
    Palette palette{};
    bool is_flipbook = false; ///< Each section is one frame of an animation.
};

/// Writes the VXL, with computed normals, and its HVA.
void write_new_model(const ConvertJob& job, NewModel model, const std::string& output,
                     Transaction& transaction);

/// Writes the original VXL with these sections' voxels in place of its own, and a copy of its HVA.
/// A voxel keeps its normal unless the cells beside it have changed.
void write_revised_model(const ConvertJob& job, std::vector<voxel::VxlSection> sections,
                         const std::string& original, const std::string& output, Transaction& transaction);

} // namespace formats::cnc::voxels
