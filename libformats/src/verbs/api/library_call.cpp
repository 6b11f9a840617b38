#include "verbs/api/library_call.hpp"

#include "base/text/near_names.hpp"
#include "verbs/registry.hpp"
#include "verbs/validate/validate.hpp"

#include <formats/validate.hpp>

#include <algorithm>

namespace formats {
namespace {

Arguments arguments_of(const Options& options) {
    Arguments arguments;
    if (!options.engine.empty()) {
        const std::vector<std::string> engines = engine_names();
        if (std::ranges::find(engines, options.engine) == engines.end()) {
            throw Error(unknown_name("engine", options.engine, engines));
        }
        arguments.given.push_back({"engine", options.engine});
    }
    if (!options.codepage.empty()) {
        arguments.given.push_back({"codepage", options.codepage});
    }
    for (const std::string& folder : options.game_dirs) {
        arguments.given.push_back({"game-dir", folder});
    }
    return arguments;
}

} // namespace

LibraryCall::LibraryCall(std::vector<std::string> paths, const Options& options)
    : call(std::move(paths), arguments_of(options), unused_output) {}

std::vector<Finding> validate(const std::vector<std::string>& paths, const Options& options) {
    LibraryCall library(paths, options);
    Validation result = validate_operands(library.call);
    if (!library.call.errors.empty()) {
        throw Error(library.call.errors.front());
    }
    return std::move(result.outcome.findings);
}

} // namespace formats
