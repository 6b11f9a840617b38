#pragma once

#include "games/quake/level.hpp"

#include <map>
#include <span>

namespace formats::quake {

/// TrenchBroom numbers its groups and its layers, and skips one whose number is taken, brushes and all.
/// Two people who each add one get the same number, so a merge gives the one that it brings in another.
class GroupNumbers {
public:
    GroupNumbers(const Level& level, std::span<const Change> changes);

    /// `type` is `_tb_group` or `_tb_layer`, which is also the key by which members name their holder.
    /// None when the number stays.
    [[nodiscard]] std::optional<std::string> renumbered(const std::string& type,
                                                        const std::string& number) const;

private:
    std::map<std::pair<std::string, std::string>, std::string> new_numbers_;
};

} // namespace formats::quake
