#include "workspace/format.hpp"

#include "base/parallel.hpp"
#include "base/report.hpp"

namespace formats {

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
