#pragma once

#include <formats/finding.hpp>
#include <formats/options.hpp>

#include <string>
#include <vector>

namespace formats {

/// The findings of `modfile validate` for these files and folders, notes included. A malformed file
/// is a finding; an Error is thrown when a path names nothing or cannot be read, or nothing could be checked.
std::vector<Finding> validate(const std::vector<std::string>& paths, const Options& options = {});

} // namespace formats
