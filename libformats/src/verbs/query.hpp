#pragma once

#include "verbs/select/selection.hpp"
#include <string>
#include <vector>

namespace formats {

struct QueryRequest {
    std::vector<std::string> paths;
    Selection selection;
    Scope scope = Scope::files;
};

/// A selected record. Its fields are decoded when they are asked for.
struct Hit {
    const RecordView* view = nullptr;
    std::size_t index = 0;

    [[nodiscard]] const Record& record() const { return view->records()[index]; }
    [[nodiscard]] std::string kind() const { return kind_of(record()); }
    [[nodiscard]] std::string shown(const Field& field) const;
};

struct QueryResult {
    Views views; ///< What the hits point into.
    std::vector<Hit> hits;
};

QueryResult query(Workspace& workspace, const QueryRequest& request);

/// The names that the patterns stand for, in the patterns' order and then the files'.
std::vector<std::string> matching_fields(const std::vector<Hit>& hits,
                                         const std::vector<std::string>& patterns, Notices& notices);

} // namespace formats
