#include "games/cnc/checks/uses.hpp"

#include <fmt/format.h>

namespace formats::cnc {

Finding Uses::finding(std::string message, std::string help) const {
    if (lines.size() > 1) {
        message += fmt::format(" (also on {})", counted(lines.size() - 1, "other line"));
    }
    return finding_at(*first->assignment, name, std::move(message), std::move(help));
}

void UseCollector::add(const KeyRead& reading, std::string_view name) {
    const KeyDefinition& key = *reading.key;
    const std::string_view what = key.choices != nullptr ? key.choices->name : kind_name(key.target);
    const auto [position, is_new] =
        positions_.try_emplace(fmt::format("{} {}", what, to_lower(name)), uses_.size());
    if (is_new) {
        uses_.push_back({&reading, name, {}});
    }
    uses_[position->second].lines.emplace(&reading.assignment->written(), reading.assignment);
}

} // namespace formats::cnc
