#pragma once

#include "base/check.hpp"
#include "base/parallel.hpp"
#include "workspace/settings.hpp"

#include <algorithm>
#include <initializer_list>
#include <type_traits>
#include <vector>

namespace formats {

/// Checks that belong together, and the one function that reports them. No group may count on another's
/// having run before it.
template <class Context> struct CheckGroup {
    std::initializer_list<const Check*> checks;
    void (*run)(Context&) = nullptr;
    /// What it finds decides the findings of other checks too, so it runs even with all its own off.
    bool serves_other_checks = false;
};

/// The checks of a list of groups, for `Format::checks`.
std::vector<const Check*> checks_of(const auto& groups) {
    std::vector<const Check*> checks;
    for (const auto* group : groups) {
        checks.insert(checks.end(), group->checks.begin(), group->checks.end());
    }
    return checks;
}

bool is_switched_off(const Check& check, const Settings& settings);

/// The numbers below `count`, in the order that `Settings::group_order` asks for.
std::vector<std::size_t> running_order(std::size_t count, const Settings& settings);

/// Runs a group, unless all its checks are off. The findings of single checks that are off are dropped later.
template <class Context>
void run_check_group(const CheckGroup<Context>& group, std::type_identity_t<Context>& context,
                     const Settings& settings) {
    const auto is_off = [&](const Check* check) { return is_switched_off(*check, settings); };
    if (group.serves_other_checks || !std::ranges::all_of(group.checks, is_off)) {
        group.run(context);
    }
}

void run_check_groups(const auto& groups, auto& context, const Settings& settings) {
    for (const std::size_t index : running_order(groups.size(), settings)) {
        run_check_group(*groups[index], context, settings);
    }
}

/// For a context that threads can share.
void run_check_groups_in_parallel(const auto& groups, auto& context, const Settings& settings) {
    const std::vector<std::size_t> order = running_order(groups.size(), settings);
    parallel_for(order.size(),
                 [&](std::size_t task) { run_check_group(*groups[order[task]], context, settings); });
}

} // namespace formats
