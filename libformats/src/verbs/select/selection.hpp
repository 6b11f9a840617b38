#pragma once

#include "verbs/batches.hpp"
#include "workspace/records.hpp"
#include <formats/query.hpp>

#include <set>

namespace formats {

/// Throws an Error for a bound or a sphere that is not made of numbers.
void check_selection(const Selection& selection);

using Views = std::vector<std::unique_ptr<RecordView>>;

std::vector<std::size_t> select_records(const RecordView& view, const Selection& selection);

std::set<std::string> field_names_in(const Views& views);

/// A line for each id and kind that no record has. Among alternatives, a slip would go unseen.
std::vector<std::string> unknown_names(const Views& views, const Selection& selection);

/// Why nothing was selected, with a near id, kind or field if there is one.
std::string explain_no_match(const Views& views, const Selection& selection);

/// The records of the inputs, which the paths stand for. Throws an Error when none of them has any.
Views open_views(Workspace& workspace, const std::vector<std::string>& paths,
                 const std::vector<Input>& inputs, Scope scope, OnBadFile on_bad_file = OnBadFile::stop);

} // namespace formats
