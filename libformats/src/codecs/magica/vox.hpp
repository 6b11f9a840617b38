#pragma once

#include "base/colour.hpp"
#include "base/io/sink.hpp"
#include "base/io/source.hpp"

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

// MagicaVoxel's `.vox`. Its z axis is up.
namespace formats::magica {

inline constexpr std::string_view vox_signature = "VOX ";

struct Voxel {
    std::array<std::uint8_t, 3> cell{};
    std::uint8_t colour = 1; ///< From 1.
};

struct Model {
    glm::ivec3 size{1};
    std::vector<Voxel> voxels; ///< All inside `size`.
};

/// A model in the scene. A corner of its grid is at `rotation * (corner - size / 2) + translation`,
/// with the division rounded down.
struct Instance {
    std::string name;
    std::size_t model = 0;
    glm::mat3 rotation{1}; ///< Only swaps and mirrors axes.
    glm::vec3 translation{0};
};

struct Vox {
    std::vector<Model> models;
    /// The scene graph, flattened and without what is hidden. In a file that has no graph, each
    /// model stands on the origin.
    std::vector<Instance> instances;
    bool is_flipbook = false;   ///< In old files, the models are the frames of an animation.
    bool has_keyframes = false; ///< In new ones, a node can be animated. Its first frame is read.
    Palette palette{};
    /// Labels of the palette's rows, which MagicaVoxel keeps when it saves the file.
    std::vector<std::string> notes;
};

Vox read_vox(const Source& source);
/// Leaves out the rotations.
void write_vox(const Vox& vox, Sink& out);

} // namespace formats::magica
