#include "verbs/validate/validate.hpp"
#include "verbs/api/overrides.hpp"
#include "verbs/registry.hpp"
#include <formats/validate.hpp>

namespace formats {

std::vector<Finding> validate(const std::vector<std::string>& paths, const Options& options) {
    Project project(all_formats(), overrides_of(options));
    ValidateResult result = validate(project, {.paths = paths});
    if (!project.failures().empty()) {
        throw Error(project.failures().front());
    }
    return std::move(result.outcome.findings);
}

} // namespace formats
