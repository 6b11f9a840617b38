#include "workspace/check_groups.hpp"

#include <numeric>
#include <random>

namespace formats {

bool is_switched_off(const Check& check, const Settings& settings) {
    const auto last =
        std::ranges::find(settings.checks.rbegin(), settings.checks.rend(), check.name, &CheckSetting::check);
    return last != settings.checks.rend() && !last->severity;
}

std::vector<std::size_t> running_order(std::size_t count, const Settings& settings) {
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), std::size_t{0});
    if (settings.group_order == 1) {
        std::ranges::reverse(order);
    } else if (settings.group_order > 1) {
        std::ranges::shuffle(order, std::mt19937(settings.group_order));
    }
    return order;
}

} // namespace formats
