#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// The names under which Tiberian Sun and Red Alert 2 look for turrets and barrels.
namespace formats {

/// The engine keeps this many characters of `TurretAnim` and `VoxelBarrelFile`.
inline constexpr std::size_t max_turret_name_length = 15;
/// `TUR` in `TurretAnim` counts only from this offset on.
inline constexpr std::size_t first_tur_offset = 4;
/// The most turrets that `TurretCount` can give a vehicle.
inline constexpr int max_vehicle_turrets = 18;

/// The keys of a building's section that name its turret.
struct BuildingTurretKeys {
    std::string turret_anim;
    bool turret_anim_is_voxel = false;
    bool barrel_anim_is_voxel = false;
    std::string voxel_barrel_file;
};

/// A name is empty when there is no such part. A model NAME, in upper case, is NAME.VXL with NAME.HVA.
struct TurretNames {
    std::string anim; ///< An AnimType ID.
    std::string turret;
    std::string barrel;
    std::string reason; ///< Which rule gave these names, in words.
};

TurretNames building_turret_names(const BuildingTurretKeys& keys);

/// Turret `number` of a vehicle with this `Image`. Number 0 is the ordinary one.
TurretNames vehicle_turret_names(std::string_view image, int number = 0);

/// The animation of the `WallTower` building when its plugs fill 1, 2 or 3 upgrade levels; else empty.
std::string wall_tower_anim(std::string_view image, int levels);

} // namespace formats
