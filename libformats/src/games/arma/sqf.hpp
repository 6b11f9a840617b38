#pragma once

#include "workspace/format.hpp"

namespace formats::arma {

/// Writes the command timeline as a script. No other function's arguments are documented, so the
/// other events are left out, with a notice.
void convert_to_sqf(const ConvertJob& job, const Input& input, const std::string& output, Transaction& files);

} // namespace formats::arma
