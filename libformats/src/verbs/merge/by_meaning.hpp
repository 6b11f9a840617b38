#pragma once

#include "verbs/merge/draft.hpp"
#include "verbs/merge/plan.hpp"

namespace formats {

struct Merged {
    std::optional<std::string> bytes; ///< None when no choice of side would give a file.
    std::vector<Conflict> conflicts;
    std::string failure;              ///< Why there are no bytes. It is also the last conflict.
    std::vector<std::string> notices; ///< What these bytes leave out, or rest on a guess for.
};

/// Merges records and fields, and then comments and layout. The result is in our encoding.
Merged merge_by_meaning(const Versions& versions, const Referee& referee);

} // namespace formats
