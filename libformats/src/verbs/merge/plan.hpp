#pragma once

#include "verbs/diff/differences.hpp"
#include <formats/merge.hpp>

#include <functional>

namespace formats {

/// Says which side of a conflict is taken.
using Referee = std::function<Side(const Conflict&)>;

/// The changes that bring theirs into ours, with every conflict settled for one side.
struct MergePlan {
    std::vector<Change> changes;
    std::vector<Conflict> conflicts;
    std::vector<std::string> guesses; ///< Sentences on what may have been paired wrongly.
    std::size_t record_count = 0;     ///< After the changes.
};

MergePlan plan_merge(const RecordView& base, const RecordView& ours, const RecordView& theirs,
                     const Referee& referee);

} // namespace formats
