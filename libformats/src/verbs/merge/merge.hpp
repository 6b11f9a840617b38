#pragma once

#include "verbs/merge/plan.hpp"
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace formats {

class Workspace;

struct MergeRequest {
    std::vector<std::string> paths; ///< Base, ours and theirs.
    std::string output;             ///< A file, or `-`.
    std::optional<Side> winner;     ///< Of the conflicts that no choice names.
    std::vector<std::pair<std::string, Side>> choices;
    bool is_git_driver = false; ///< Write the output in spite of conflicts, and mark them in it.
    std::string name;           ///< The file's real one, where git has given it.
    std::size_t marker_size = 7;
    bool is_forced = false; ///< Keep no .bak of a file that is replaced.
};

struct MergeResult {
    std::vector<Conflict> conflicts;
    bool can_be_settled = false; ///< Not when no choice of side would give a file.
    bool is_settled = false;
    bool is_written = false;
    bool is_text = false;        ///< So that conflicts can be marked in it.
    std::string standard_output; ///< What was written to `-`.
};

MergeResult merge(Workspace& workspace, const MergeRequest& request);

} // namespace formats
