#pragma once

#include "games/quake/level.hpp"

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

std::vector<const Check*> entity_checks();
void check_entities(const Job& job, const Input& input, Report& report);

std::vector<const Check*> physics_checks();
void check_physics(const CheckedEntity& entity, std::string_view engine);

} // namespace formats::quake
