#include "verbs/checks.hpp"
#include "base/text/near_names.hpp"
#include "base/text/text.hpp"
#include "verbs/registry.hpp"
#include <algorithm>

namespace formats {
namespace {

std::vector<ChecksOfFormat> group_checks(const Registry& registry, std::vector<const Check*> checks) {
    std::vector<ChecksOfFormat> groups{{"Any file", {}}};
    for (const Format* format : registry) {
        const auto is_foreign = [&](const Check* check) {
            return std::ranges::find(format->checks, check) == format->checks.end();
        };
        const auto own = std::stable_partition(checks.begin(), checks.end(), is_foreign);
        groups.push_back({format->title, {own, checks.end()}});
        checks.erase(own, checks.end());
    }
    groups.front().checks = checks;
    std::erase_if(groups, [](const ChecksOfFormat& group) { return group.checks.empty(); });
    return groups;
}

} // namespace

ChecksResult list_checks(const Workspace& workspace, const ChecksRequest& request) {
    std::vector<const Check*> checks = registered_checks(workspace.registry());
    if (request.name) {
        checks = {find_check(to_lower(*request.name))};
        if (checks.front() == nullptr) {
            throw Error(unknown_name("check", *request.name, check_names()));
        }
    }
    return {checks, group_checks(workspace.registry(), checks)};
}

} // namespace formats
