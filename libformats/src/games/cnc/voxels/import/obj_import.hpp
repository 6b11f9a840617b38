#pragma once

#include "workspace/format.hpp"

#include <string>

namespace formats::cnc::voxels {

void import_obj(const ConvertJob& job, const Input& input, const std::string& output,
                Transaction& transaction);

} // namespace formats::cnc::voxels
