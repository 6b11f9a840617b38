#pragma once

#include "base/check.hpp"
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace formats {

class Workspace;

struct ChecksRequest {
    std::optional<std::string> name; ///< Without one, all.
};

/// The checks of one format. A check that several share comes under the first.
struct ChecksOfFormat {
    std::string_view title;
    std::vector<const Check*> checks;
};

struct ChecksResult {
    std::vector<const Check*> checks; ///< Sorted by name.
    std::vector<ChecksOfFormat> by_format;
};

ChecksResult list_checks(const Workspace& workspace, const ChecksRequest& request);

} // namespace formats
