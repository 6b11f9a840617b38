#include "games/cnc/turrets/assembly.hpp"

#include "games/cnc/voxels/model_files.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace formats::cnc::turrets {
namespace {

using voxels::facing_matrix;
using voxels::pitch_matrix;
using voxels::to_vector;

/// The engine divides as integers.
constexpr std::int32_t leptons_per_unit = 8;
/// Keeps a slip in the rules within what can be computed with.
constexpr double max_barrel_scale = 1000;

struct Placements {
    glm::mat4 turret{1};
    glm::mat4 barrel{1};
};

glm::mat4 shift(glm::vec3 offset) {
    return glm::translate(glm::mat4(1), offset);
}

glm::mat4 pitch_about(glm::vec3 pivot, float degrees) {
    return shift(pivot) * pitch_matrix(degrees) * shift(-pivot);
}

glm::vec3 in_units(std::int32_t forward, std::int32_t up) {
    return glm::ivec3(forward, 0, up) / leptons_per_unit;
}

/// With no FLH to go by, a barrel pitches about the middle of its rear end.
glm::vec3 rear_of(const std::optional<voxels::Model>& barrel) {
    const voxels::Box box = barrel ? voxels::extent(*barrel, 0) : voxels::Box{};
    return box.is_empty() ? glm::vec3(0) : glm::vec3(box.lower.x, 0, (box.lower.z + box.upper.z) / 2);
}

Placements place_gun(const Assembly& assembly, const voxels::Pose& pose) {
    const Mounting& mounting = assembly.mounting;
    const glm::vec3 offset = in_units(mounting.turret_offset, 0);
    const glm::vec3 flh = in_units(mounting.flh[0], mounting.flh[2]);
    const glm::mat4 hull = facing_matrix(pose.facing);
    const glm::mat4 turn = facing_matrix(voxels::east + pose.turret_turn);
    const glm::mat4 pitch_then_flh = pitch_matrix(pose.pitch) * shift(flh);
    switch (mounting.kind) {
    case Mounting::Kind::vehicle: {
        const glm::mat4 turret = hull * shift(offset) * turn;
        // Without a turret model the engine draws the barrel as if it had been modelled on the ground.
        return {turret,
                assembly.turret ? turret * pitch_about(flh - offset, pose.pitch) : hull * pitch_then_flh};
    }
    case Mounting::Kind::building: {
        const glm::mat4 turret = hull * turn * shift(offset);
        return {turret, turret * (mounting.pitches_at_flh ? pitch_about(flh, pose.pitch) : pitch_then_flh)};
    }
    case Mounting::Kind::building_barrel: {
        const glm::mat4 mount = shift(to_vector(mounting.to_building_pivot)) * hull * turn *
                                shift(to_vector(mounting.to_rotate_pivot)) * pitch_matrix(pose.pitch) *
                                shift(to_vector(mounting.to_pitch_pivot));
        const double scale = std::clamp(mounting.barrel_scale, -max_barrel_scale, max_barrel_scale);
        return {.barrel = glm::scale(mount, glm::vec3(static_cast<float>(scale)))};
    }
    case Mounting::Kind::unknown:
        break;
    }
    return {hull * turn, hull * turn * pitch_about(rear_of(assembly.barrel), pose.pitch)};
}

} // namespace

Assembly load_assembly(const Job& job, const TurretSet& set, const Gun& gun) {
    const auto load = [&](const std::optional<ModelFile>& file) {
        return file && file->path
                   ? std::optional(voxels::load_drawable_model(job, *file->path, file->hva_path))
                   : std::nullopt;
    };
    const bool draws_turret = set.mounting.kind != Mounting::Kind::building_barrel;
    return {set.mounting, load(set.body), draws_turret ? load(gun.turret) : std::nullopt, load(gun.barrel)};
}

std::vector<voxels::Part> assemble(const Assembly& assembly, const voxels::Pose& pose) {
    const Placements gun = place_gun(assembly, pose);
    const bool follows_body = assembly.mounting.kind == Mounting::Kind::vehicle ||
                              assembly.mounting.kind == Mounting::Kind::unknown;
    std::vector<voxels::Part> parts;
    if (assembly.body) {
        parts.push_back({&*assembly.body, facing_matrix(pose.facing)});
    }
    if (assembly.turret) {
        parts.push_back({&*assembly.turret, gun.turret, follows_body});
    }
    if (assembly.barrel) {
        parts.push_back({&*assembly.barrel, gun.barrel, follows_body && !assembly.turret});
    }
    return parts;
}

} // namespace formats::cnc::turrets
