#pragma once

#include "verbs/diff/matching.hpp"

namespace formats {

/// One change of meaning. Without a `field` it is about a whole record, and without a `record`
/// about a whole file.
struct Difference {
    enum class Op : std::uint8_t { add, remove, change, move };

    Op op = Op::change;
    std::string file;
    std::string record;
    std::string kind;
    std::string field;
    std::optional<Field> before;
    std::optional<Field> after;
    std::string detail; ///< In place of the values, where those are bulky.
    /// The record's keyframes, frames or voxel count, in the shape that a converted document gives them.
    /// One of the record's differences has it, when it has changed.
    struct Whole {
        std::string name;
        Value before;
        Value after;
    };
    std::vector<Whole> wholes;
};

/// The differences of records and fields.
std::vector<Difference> compare_views(const RecordView& old_view, const RecordView& new_view,
                                      double tolerance);

/// Those of order and counts. Names that only one version has are a difference of records or fields.
std::vector<Difference> compare_arrangements(const Arrangements& before, const Arrangements& after);

/// Whether the names that both lists have are in the same order.
bool same_order(std::vector<std::string> a, std::vector<std::string> b);

/// A field as two or three versions of a record have it.
struct FieldVersions {
    std::string_view name;
    std::array<const Field*, 3> in{};
};

/// The fields of the versions side by side, in the order in which they first appear.
std::vector<FieldVersions> line_up_fields(std::initializer_list<const std::vector<Field>*> versions);

/// Two absent fields are the same, too.
bool same_field(const Field* a, const Field* b, double tolerance = 0);

/// The items of a list, as text.
std::vector<std::string> items_of(const Field* field);

} // namespace formats
