#pragma once

#include "verbs/diff/matching.hpp"

namespace formats {

/// Pairs records that have only their id to go by, such as INI sections, when a new one stands in the
/// place of one that is gone and has nearly all its fields.
void pair_renamed(const RecordView& old_view, const RecordView& new_view, Matching& matching);

} // namespace formats
