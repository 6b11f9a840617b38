#pragma once

#include "verbs/invocation.hpp"
#include "workspace/records.hpp"

#include <set>

namespace formats {

/// `--where FIELD<=VALUE`.
struct Condition {
    std::string field;
    std::string comparison;
    std::string value;
};

/// A record must pass every part. Several ids, or several kinds, are alternatives.
struct Selection {
    std::vector<std::string> ids;
    std::vector<std::string> kinds;
    std::vector<Condition> conditions;
    std::vector<double> near; ///< X, Y, Z and the radius, or nothing.

    [[nodiscard]] bool is_everything() const {
        return ids.empty() && kinds.empty() && conditions.empty() && near.empty();
    }
};

using Views = std::vector<std::unique_ptr<RecordView>>;

std::vector<Parameter> selection_parameters();
Selection read_selection(const Arguments& arguments);

std::vector<std::size_t> select_records(const RecordView& view, const Selection& selection);

std::set<std::string> field_names_in(const Views& views);

/// A line for each id and kind that no record has. Among alternatives, a slip would go unseen.
std::vector<std::string> unknown_names(const Views& views, const Selection& selection);

/// Why nothing was selected, with a near id, kind or field if there is one.
std::string explain_no_match(const Views& views, const Selection& selection);

/// The records of the inputs. Throws an Error when none of them has any.
Views open_views(Invocation& call, const std::vector<Input>& inputs, Scope scope,
                 OnBadFile on_bad_file = OnBadFile::stop);

} // namespace formats
