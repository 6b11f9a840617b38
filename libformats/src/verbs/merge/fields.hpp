#pragma once

#include "verbs/merge/plan.hpp"

namespace formats {

/// One of our records, with the fields that it has in the other two versions.
struct RecordSides {
    const RecordView& ours;
    std::size_t record;
    std::vector<Field> base;
    std::vector<Field> theirs;
};

/// Adds their changes of fields, and the conflicts, to the plan.
void merge_fields(const RecordSides& sides, const Referee& referee, MergePlan& plan);

} // namespace formats
