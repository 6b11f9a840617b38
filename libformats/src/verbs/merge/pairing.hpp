#pragma once

#include "verbs/diff/matching.hpp"

namespace formats {

/// One side of a merge, and which of its records are which of the base.
struct PairedSide {
    const RecordView& view;
    Matching matching;
};

/// Ours and theirs, with renamed records paired too.
std::array<PairedSide, 2> pair_with_base(const RecordView& base, const RecordView& ours,
                                         const RecordView& theirs);

/// Whether the id is not the same as in the base, and no field shows that.
bool has_new_id(const RecordView& base, const PairedSide& side, std::size_t original);

/// What one side did to a record of the base, in words; empty when it did nothing.
std::string changes_to(const RecordView& base, const PairedSide& side, std::size_t original);

/// A sentence for each kind of guess that decided where a change of the other side went.
std::vector<std::string> guesses_in(const RecordView& base, const std::array<PairedSide, 2>& sides);

std::string parent_name(const RecordView& view, std::size_t record);

} // namespace formats
