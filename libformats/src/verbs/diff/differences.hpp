#pragma once

#include "verbs/diff/matching.hpp"
#include <formats/diff.hpp>

namespace formats {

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
