#pragma once

#include "verbs/diff/differences.hpp"

namespace formats {

enum class Side : std::uint8_t { ours, theirs };

/// Two changes that cannot both be made. Without a `field` it is about the whole record.
struct Conflict {
    std::string record;
    std::string field;
    std::string base;
    std::string ours;
    std::string theirs;
};

/// The changes that bring theirs into ours, with every conflict settled for one side.
struct MergePlan {
    std::vector<Change> changes;
    std::vector<Conflict> conflicts;
    std::size_t record_count = 0; ///< After the changes.
};

MergePlan plan_merge(const RecordView& base, const RecordView& ours, const RecordView& theirs, Side winner);

} // namespace formats
