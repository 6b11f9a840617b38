#pragma once

#include "base/check.hpp"
#include "games/cnc/voxels/model.hpp"
#include "workspace/format.hpp"

#include <optional>
#include <string>
#include <vector>

namespace formats::cnc::voxels {

std::vector<const Check*> vxl_checks();
std::vector<const Check*> hva_checks();

void check_vxl_file(const Job& job, const Input& input, Report& report);
void check_hva_file(const Job& job, const Input& input, Report& report);

/// Checks a VXL, its HVA and how they fit. Gives the model if it can be drawn.
std::optional<Model> check_model(Project& project, const std::string& vxl_path,
                                 const std::optional<std::string>& hva_path, Report& report);

/// The same finding whoever reports it, so that it is shown once, at the highest severity given.
void report_missing_hva(const std::string& vxl_path, Severity severity, Report& report);

} // namespace formats::cnc::voxels
