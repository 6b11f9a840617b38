#pragma once

#include "games/cnc/layout/assets.hpp"
#include "games/cnc/voxels/model.hpp"
#include "workspace/format.hpp"

#include <functional>
#include <string>
#include <vector>

namespace formats::cnc::voxels {

struct Pose {
    int facing = east;
    int turret_turn = 0; ///< Clockwise from the hull, in facings.
    float pitch = 0;     ///< In degrees.
    std::uint32_t frame = 0;
};

Pose wanted_pose(const VoxelExport& options);

/// One model, or the parts of a unit.
struct ExportedModel {
    std::string name;
    std::function<std::vector<Part>(const Pose&)> assemble; ///< Gives at least one part.
    const FileIndex* assets = nullptr;                      ///< For the palette and the light table.
    std::optional<Engine> engine;
};

void export_png(const ConvertJob& job, const ExportedModel& subject, const std::string& output,
                Transaction& transaction);
/// With its MTL file.
void export_obj(const ConvertJob& job, const ExportedModel& subject, const std::string& output,
                Transaction& transaction);
void export_glb(const ConvertJob& job, const ExportedModel& subject, const std::string& output,
                Transaction& transaction);

} // namespace formats::cnc::voxels
