#pragma once

#include "base/progress.hpp"
#include "base/report.hpp"
#include <optional>
#include <string>
#include <vector>

namespace formats {

class Workspace;

struct ValidateRequest {
    std::vector<std::string> paths;
    bool fixes = false;                      ///< Make the repairs that are certain, in place.
    std::optional<std::string> new_baseline; ///< List all findings in this file, and report none.
    bool is_forced = false;                  ///< Keep no .bak of a file that is replaced.
    ShowProgress show_progress;
};

/// What a run of the checks comes to, after the settings, suppressions and baseline.
struct ValidateResult {
    Outcome outcome;
    std::size_t suppressed = 0; ///< By comments.
    std::size_t baselined = 0;
    std::size_t fixed = 0;

    [[nodiscard]] std::size_t count(Severity severity) const;
};

/// Throws an Error when there is nothing to check.
ValidateResult validate(Workspace& workspace, const ValidateRequest& request);

} // namespace formats
