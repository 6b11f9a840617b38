#pragma once

#include "workspace/records.hpp"

namespace formats {

/// In the game's units: 5 m in Gothic, a room in Quake. Farther than this, an unnamed record that
/// changed in other ways too is taken for another one.
inline constexpr double nudge = 500;

/// Which record of one version is which of another; `no_record` for one with no counterpart.
struct Matching {
    std::vector<std::size_t> to_new;
    std::vector<std::size_t> to_old;
};

Matching match_records(const RecordView& old_view, const RecordView& new_view);

/// The ends of a link in an order that does not depend on its direction; with `numbers`, as those number
/// the view's records. Empty for a record that is no link.
std::vector<std::size_t> sorted_ends(const RecordView& view, std::size_t record,
                                     std::span<const std::size_t> numbers = {});

/// The side of a file that does not exist.
const RecordView& empty_view();

} // namespace formats
