#include "verbs/validate/validate.hpp"
#include "verbs/api/overrides.hpp"
#include "verbs/registry.hpp"
#include <formats/validate.hpp>

namespace formats {

std::vector<Finding> validate(const std::vector<std::string>& paths, const Options& options) {
    Workspace workspace(all_formats(), overrides_of(options));
    ValidateResult result = validate(workspace, {.paths = paths});
    if (!workspace.failures().empty()) {
        throw Error(workspace.failures().front());
    }
    return std::move(result.outcome.findings);
}

} // namespace formats
