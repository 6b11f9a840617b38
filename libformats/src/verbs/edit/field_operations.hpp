#pragma once

#include "base/report.hpp"
#include "verbs/select/selection.hpp"
#include <formats/edit.hpp>

namespace formats {

/// How often each operation of a step found nothing to work on.
using SkipCounts = std::vector<std::size_t>;

/// The changes that the step's field operations come to for one record. Throws an Error for a
/// value that the field's type does not allow.
std::vector<Change> change_fields(const RecordView& view, std::size_t record, const Step& step,
                                  SkipCounts& skipped, Notices& notices);

} // namespace formats
