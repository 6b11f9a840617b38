#pragma once

#include "verbs/merge/plan.hpp"

namespace formats {

/// What the order and counts of a merge must be, which its records and fields do not say.
class WantedArrangements {
public:
    WantedArrangements(const RecordView& base, const RecordView& ours, const RecordView& theirs);

    /// Each order that `result` does not keep, and each fault that it has though a side fixed it or none made
    /// it.
    [[nodiscard]] std::vector<Conflict> conflicts_in(const RecordView& result) const;
    /// Whether `changed` misses nothing that `result` meets, and repeats nothing more.
    [[nodiscard]] bool is_no_worse(const RecordView& changed, const RecordView& result) const;
    /// The faults that a side brought in and `result` lacks, in words.
    [[nodiscard]] std::vector<std::string> left_out_of(const RecordView& result) const;

private:
    using Name = Arrangements::key_type;

    [[nodiscard]] std::vector<Name> missed_by(const Arrangements& result) const;
    [[nodiscard]] bool is_met(const Name& name, const Arrangement& found) const;

    Arrangements base_;
    Arrangements ours_;
    Arrangements theirs_;
};

} // namespace formats
