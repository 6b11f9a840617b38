#pragma once

#include "workspace/records.hpp"

namespace formats {

/// Which record of one version is which of another; `no_record` for one with no counterpart.
struct Matching {
    std::vector<std::size_t> to_new;
    std::vector<std::size_t> to_old;
};

Matching match_records(const RecordView& old_view, const RecordView& new_view);

/// The side of a file that does not exist.
const RecordView& empty_view();

} // namespace formats
