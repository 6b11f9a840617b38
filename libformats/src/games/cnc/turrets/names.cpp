#include "base/text/text.hpp"

#include <formats/turret.hpp>

#include <fmt/format.h>

namespace formats {
namespace {

std::string as_kept(std::string_view name) {
    return std::string(trim(name.substr(0, max_turret_name_length)));
}

std::string why_no_turret(const std::string& name) {
    if (name.empty()) {
        return "there is no TurretAnim";
    }
    const bool has_early_tur = name.find("TUR") != std::string::npos;
    return fmt::format(fmt::runtime(has_early_tur
                                        ? "the TUR in {} starts before the fifth character and does not count"
                                        : "{} has no TUR"),
                       name);
}

void name_models(const BuildingTurretKeys& keys, TurretNames& names) {
    const std::string name = to_upper(as_kept(keys.turret_anim));
    const std::size_t tur = name.find("TUR", first_tur_offset);
    if (tur != std::string::npos) {
        names.turret = name;
        names.barrel = name.substr(0, tur) + "BARL";
        names.reason +=
            fmt::format("{} has TUR at character {}, so it is the turret{} and BARL in place of TUR "
                        "names the barrel",
                        name, tur + 1, keys.turret_anim_is_voxel ? "" : " (loaded, not drawn)");
    } else if (keys.barrel_anim_is_voxel) {
        names.barrel = to_upper(as_kept(keys.voxel_barrel_file));
        names.reason += fmt::format("{}, so there is no turret model, and {}", why_no_turret(name),
                                    names.barrel.empty() ? "no VoxelBarrelFile names a barrel"
                                                         : "VoxelBarrelFile names the barrel");
    } else {
        names.barrel = name;
        names.reason += why_no_turret(name);
        names.reason +=
            name.empty() ? ", so nothing is loaded" : ", so it is one piece that turns and pitches";
    }
}

} // namespace

TurretNames building_turret_names(const BuildingTurretKeys& keys) {
    TurretNames names;
    if (keys.turret_anim.size() > max_turret_name_length) {
        names.reason = fmt::format("TurretAnim is cut to {} characters; ", max_turret_name_length);
    }
    if (!keys.turret_anim_is_voxel) {
        names.anim = as_kept(keys.turret_anim);
    }
    if (keys.turret_anim_is_voxel) {
        names.reason += "TurretAnimIsVoxel=yes: ";
    } else if (keys.barrel_anim_is_voxel) {
        names.reason += names.anim.empty() ? "BarrelAnimIsVoxel=yes: "
                                           : "BarrelAnimIsVoxel=yes alone leaves TurretAnim an animation: ";
    } else {
        names.reason += names.anim.empty() ? "there is no TurretAnim"
                                           : "no voxel flag is set, so TurretAnim is an animation";
        return names;
    }
    name_models(keys, names);
    return names;
}

TurretNames vehicle_turret_names(std::string_view image, int number) {
    const std::string base = to_upper(image);
    const std::string suffix = number == 0 ? "" : std::to_string(number);
    return {.turret = base + "TUR" + suffix,
            .barrel = base + "BARL" + suffix,
            .reason = "TUR and BARL after the image's name"};
}

std::string wall_tower_anim(std::string_view image, int levels) {
    return levels >= 1 && levels <= 3 ? fmt::format("{}_{}", image, static_cast<char>('A' + levels)) : "";
}

} // namespace formats
