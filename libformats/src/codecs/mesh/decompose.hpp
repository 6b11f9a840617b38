#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>

namespace formats::mesh {

/// A matrix as glTF can animate it: translation * rotation * scale * inner rotation.
/// The inner rotation is needed only for a matrix that shears, and takes a node of its own.
struct Decomposed {
    glm::vec3 translation{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{0};
    glm::quat inner_rotation{1, 0, 0, 0};
    bool shears = false;
};

/// A singular matrix gets a scale of zero.
Decomposed decompose(const glm::mat4& matrix);

} // namespace formats::mesh
