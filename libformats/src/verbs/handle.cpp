#include "verbs/handle.hpp"

#include <algorithm>

namespace formats {

std::shared_ptr<Workspace> workspace_of(const Project& project) {
    return project.workspace_;
}

std::vector<Source> StagingScope::staged() const {
    std::vector<Source> sources = workspace_.staged();
    std::erase_if(sources, [&](const Source& source) {
        return std::ranges::any_of(
            before_, [&](const Source& old) { return old.owner == source.owner && old.path == source.path; });
    });
    return sources;
}

StagingScope::~StagingScope() {
    if (is_kept_) {
        return;
    }
    for (const Source& source : staged()) {
        const auto old = std::ranges::find_if(before_, [&](const Source& each) {
            return workspace_.identity(each.path) == workspace_.identity(source.path);
        });
        if (old == before_.end()) {
            workspace_.unstage(source.path);
        } else {
            workspace_.stage(*old);
        }
    }
}

} // namespace formats
