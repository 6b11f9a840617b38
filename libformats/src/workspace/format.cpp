#include "workspace/format.hpp"

#include "base/parallel.hpp"
#include "base/report.hpp"

#include <algorithm>

namespace formats {

std::vector<const Check*> registered_checks(const Registry& registry) {
    std::vector<const Check*> checks{&malformed_file};
    for (const Format* format : registry) {
        for (const Check* check : format->checks) {
            if (std::ranges::find(checks, check) == checks.end()) {
                checks.push_back(check);
            }
        }
    }
    std::ranges::sort(checks, {}, &Check::name);
    return checks;
}

std::vector<std::string> registered_engines(const Registry& registry) {
    std::vector<std::string> names;
    for (const Format* format : registry) {
        for (const std::string& name : format->engines) {
            if (std::ranges::find(names, name) == names.end()) {
                names.push_back(name);
            }
        }
    }
    return names;
}

void validate_each(const Job& job, std::span<const Input> inputs, Report& report,
                   void (*check_file)(const Job&, const Input&, Report&)) {
    parallel_for(inputs.size(), [&](std::size_t index) {
        const Input& input = inputs[index];
        try {
            check_file(job, input, report);
        } catch (const Error& error) {
            report.malformed(error.place().file.empty() ? Error({.file = input.path}, error.message())
                                                        : error);
        }
        report.checked(input.path);
    });
}

} // namespace formats
