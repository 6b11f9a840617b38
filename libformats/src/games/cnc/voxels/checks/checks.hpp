#pragma once

#include "base/check.hpp"
#include "games/cnc/voxels/model.hpp"
#include "workspace/format.hpp"

#include <optional>
#include <string>
#include <vector>

namespace formats::cnc::voxels {

/// Those of VXL and HVA files, which are checked together.
std::vector<const Check*> model_file_checks();

void check_vxl_file(const Job& job, const Input& input, Report& report);
void check_hva_file(const Job& job, const Input& input, Report& report);

/// Checks a VXL, its HVA and how they fit. Gives the model if it can be drawn. `without_hva` is how
/// serious it is when there is no `hva_path`.
std::optional<Model> check_model(const Job& job, const std::string& vxl_path,
                                 const std::optional<std::string>& hva_path,
                                 std::optional<Severity> without_hva, Report& report);

} // namespace formats::cnc::voxels
