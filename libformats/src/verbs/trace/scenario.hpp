#pragma once

#include "workspace/trace.hpp"

namespace formats {

/// The options' events join those of the file; their other settings replace the file's.
/// The file must outlive the scenario.
Scenario read_scenario(const std::optional<JsonDocument>& file, const Arguments& arguments);

} // namespace formats
