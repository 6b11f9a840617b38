#include <formats/validate.hpp>

#include <utility>

namespace formats {

std::vector<Finding> validate(const std::vector<std::string>& paths, const Options& options) {
    Project project(options);
    ValidateResult result = validate(project, {.paths = paths});
    if (const std::vector<Error> failures = project.take_failures(); !failures.empty()) {
        throw Error(failures.front());
    }
    return std::move(result.outcome.findings);
}

} // namespace formats
