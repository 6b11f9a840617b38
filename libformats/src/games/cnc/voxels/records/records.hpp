#pragma once

#include "workspace/records.hpp"

#include <memory>

// Each section of a VXL or an HVA is a record. What the engine skips (the palette inside a VXL and
// its unused matrix) is kept, but is no field.
namespace formats::cnc::voxels {

std::unique_ptr<RecordView> vxl_records(const Source& source);
std::unique_ptr<RecordView> hva_records(const Source& source);

} // namespace formats::cnc::voxels
