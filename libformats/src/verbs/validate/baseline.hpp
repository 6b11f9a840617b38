#pragma once

#include "base/io/sink.hpp"
#include "base/io/source.hpp"

#include <vector>

// A baseline lists findings that a mod has decided to live with, by check, file, record and field.
// Its paths count from its own folder, so it works in any checkout.
namespace formats {

void write_baseline(const std::string& path, const std::vector<Finding>& findings, Sink& out);

/// Returns how many were removed. Each entry accounts for one finding.
std::size_t remove_baselined(const Source& baseline, std::vector<Finding>& findings);

} // namespace formats
