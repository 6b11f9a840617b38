#include "verbs/query.hpp"
#include "base/text/near_names.hpp"
#include "base/text/text.hpp"
#include "verbs/select/field_values.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <set>

namespace formats {

std::string Hit::shown(const Field& field) const {
    return shown_value(field, view->field_type(index, field.name));
}

std::vector<std::string> matching_fields(const std::vector<Hit>& hits,
                                         const std::vector<std::string>& patterns, Notices& notices) {
    if (patterns.empty()) {
        return {};
    }
    std::vector<std::string> present;
    std::set<std::string> seen;
    for (const Hit& hit : hits) {
        for (const Field& field : hit.view->fields(hit.index)) {
            if (seen.insert(field.name).second) {
                present.push_back(field.name);
            }
        }
    }
    std::vector<std::string> names;
    for (const std::string& pattern : patterns) {
        // `Strength` does not also bring a misspelt `strength`.
        const auto is_wanted = [&](const std::string& name) {
            return seen.contains(pattern) ? name == pattern : glob_match(pattern, name);
        };
        for (const std::string& name : present) {
            if (is_wanted(name) && std::ranges::find(names, name) == names.end()) {
                names.push_back(name);
            }
        }
        if (!hits.empty() && std::ranges::none_of(present, is_wanted)) {
            const std::string hint = NearNames(present).suggestion(pattern);
            notices.add(fmt::format("no selected record has a field {}{}{}", in_quotes(pattern),
                                    hint.empty() ? "" : ": ", hint));
            names.push_back(pattern);
        }
    }
    return names;
}

QueryResult query(Workspace& workspace, const QueryRequest& request) {
    const std::vector<Input> inputs =
        with_members(workspace, gather_inputs(workspace, request.paths, OnBadFile::go_on));
    QueryResult result{open_views(workspace, request.paths, inputs, request.scope, OnBadFile::go_on)};
    for (const auto& view : result.views) {
        for (const std::size_t index : select_records(*view, request.selection)) {
            result.hits.push_back({view.get(), index});
        }
    }
    if (result.hits.empty()) {
        workspace.notices().add(explain_no_match(result.views, request.selection));
    } else {
        for (std::string& reason : unknown_names(result.views, request.selection)) {
            workspace.notices().add(std::move(reason));
        }
    }
    return result;
}

} // namespace formats
