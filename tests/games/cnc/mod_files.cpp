#include "games/cnc/mod_files.hpp"

#include "base/io/paths.hpp"

#include <fmt/format.h>

namespace testing {

std::vector<std::string> ModFolder::problems(std::vector<std::string> arguments) const {
    if (arguments.empty()) {
        arguments.push_back(path());
    }
    std::vector<std::string> all;
    for (const formats::Finding& finding : validate(std::move(arguments))) {
        if (finding.severity != formats::Severity::note) {
            all.push_back(fmt::format("{}:{} {}", formats::file_name(finding.place.file), finding.place.line,
                                      finding.check));
        }
    }
    return all;
}

std::string ModFolder::effective(std::string_view file, std::string_view id, std::string_view field) const {
    const Result result = run({"dump", path(file), "--id", std::string(id), "--format", "json"});
    INFO(result.err);
    REQUIRE(result.status == 0);
    const formats::JsonDocument json = result.json();
    const auto found = json.root().at("records").items().at(0).at("fields").find(field);
    if (!found) {
        return "unset";
    }
    const auto source = found->find("file");
    return fmt::format(
        "{}@{}", found->at("text").string(),
        source ? fmt::format("{}:{}", formats::file_name(source->string()), found->at("line").integer<int>())
               : "default");
}

} // namespace testing
