#pragma once

#include "games/cnc/rules/mod.hpp"

#include <formats/turret.hpp>

#include <optional>

namespace formats::cnc::tracing {

inline constexpr std::int32_t most_levels = 3;
/// As `PowersUpToLevel`: the plug takes the next free level.
inline constexpr std::int32_t next_free_level = -1;

/// An animation by the name that the rules ask for.
struct Anim {
    std::string name; ///< UTF-8; empty when there is none.
    bool is_registered = false;
    std::int32_t start = 0;
    /// The charge stage at which it is played out, where art gives one.
    std::optional<std::int32_t> end;
};

/// What rules and art say about a building's turret, as the host of plugs or as a plug.
struct Building {
    const Type* type = nullptr;
    std::string id;
    TurretNames names;
    Anim anim;
    Anim damaged_anim;
    bool is_voxel = false;
    bool has_turret = false;
    bool has_charge_anim = false;
    bool is_exclusive = false;
    bool is_wall_tower = false;
    std::optional<bool> weapon_charges; ///< None when it has no primary weapon.
    std::int32_t charge_rate = 0;       ///< Game frames for each stage.
    std::array<std::int32_t, 2> offset{};
    std::int32_t strength = 0;
    double condition_yellow = 0;
    std::int32_t upgrades = 0;
    const Type* host = nullptr;
    std::int32_t powers_up_to_level = 0;
};

Building read_building(const Mod& mod, const Type& type);

/// The name is in the bytes of the files.
Anim find_anim(const Mod& mod, std::string_view name);

} // namespace formats::cnc::tracing
