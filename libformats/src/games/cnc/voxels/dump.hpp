#pragma once

#include "games/cnc/voxels/model.hpp"
#include "workspace/format.hpp"

#include <string>

namespace formats::cnc::voxels {

std::size_t voxel_count(const voxel::Vxl& vxl);

/// "2 sections, 5120 voxels, 1 frame".
std::string describe(const Model& model);

void dump_vxl_text(const DumpJob& job, const Input& input, Sink& out);
void dump_vxl_json(const DumpJob& job, const Input& input, JsonWriter& json);
void dump_hva_text(const DumpJob& job, const Input& input, Sink& out);
void dump_hva_json(const DumpJob& job, const Input& input, JsonWriter& json);

} // namespace formats::cnc::voxels
