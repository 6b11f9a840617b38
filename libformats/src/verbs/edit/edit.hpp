#pragma once

#include "verbs/diff/differences.hpp"
#include "verbs/edit/steps.hpp"
#include <optional>
#include <string>
#include <vector>

namespace formats {

struct EditRequest {
    std::vector<std::string> paths;
    std::vector<Step> steps;
    /// With neither this nor an output, the changes are only staged in the workspace.
    bool is_in_place = false;
    std::optional<std::string> output; ///< A file, `-`, or a folder for the changed files.
    bool is_forced = false;            ///< Keep no .bak of a file that is replaced.
};

struct EditResult {
    std::vector<Difference> differences;
    std::size_t changed_file_count = 0;
    std::vector<std::string> written;
    std::string standard_output; ///< What was written to `-`.
};

EditResult edit(Workspace& workspace, const EditRequest& request);

} // namespace formats
