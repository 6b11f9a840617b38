#pragma once

#include "games/quake/level.hpp"
#include "workspace/check_groups.hpp"

namespace formats::quake {

/// An entity under the checks.
struct CheckedEntity {
    const Level& level;
    std::size_t record;
    Report& report;

    [[nodiscard]] std::string_view value(std::string_view key) const { return level.value(record, key); }
    [[nodiscard]] const Pair* find(std::string_view key) const;
    /// A finding at the key's value, or at the entity when it lacks the key.
    [[nodiscard]] Finding about(std::string_view key, std::string message, std::string help) const;
};

/// What the checks of one level work with.
struct CheckedLevel {
    const Level& level;
    std::string_view engine;
    /// After a lost quote, whatever else is wrong with an entity may be its doing, so those stand apart.
    std::vector<CheckedEntity> entities{};
    std::vector<CheckedEntity> with_lost_quote{};
};

extern const CheckGroup<const CheckedLevel> physics_checks;

std::vector<const Check*> entity_checks();
void check_entities(const Job& job, const Input& input, Report& report);

} // namespace formats::quake
