#include "codecs/mesh/decompose.hpp"

#include "codecs/mesh/scene.hpp"

#include <cmath>

namespace formats::mesh {
namespace {

/// The cosine below which two axes count as square: 0.03 cells at the end of the longest model.
constexpr double squareness = 1e-4;
constexpr int max_sweeps = 16;

void turn_columns(glm::dmat3& matrix, int a, int b, double angle) {
    const glm::dvec3 old_a = matrix[a];
    matrix[a] = std::cos(angle) * old_a + std::sin(angle) * matrix[b];
    matrix[b] = std::cos(angle) * matrix[b] - std::sin(angle) * old_a;
}

/// One sweep of Jacobi's singular value decomposition. Returns whether any columns were not square.
bool square_columns(glm::dmat3& axes, glm::dmat3& turns) {
    bool has_turned = false;
    for (int a = 0; a < 3; ++a) {
        const int b = (a + 1) % 3;
        const double aa = glm::dot(axes[a], axes[a]);
        const double bb = glm::dot(axes[b], axes[b]);
        const double ab = glm::dot(axes[a], axes[b]);
        if (std::abs(ab) > squareness * std::sqrt(aa * bb)) {
            // The smaller of the two angles that do it: the larger would swap columns for ever.
            const double angle = std::atan2(aa < bb ? -2 * ab : 2 * ab, std::abs(aa - bb)) / 2;
            turn_columns(axes, a, b, angle);
            turn_columns(turns, a, b, angle);
            has_turned = true;
        }
    }
    return has_turned;
}

glm::quat rotation_of(const glm::dmat3& matrix) {
    return glm::normalize(glm::quat_cast(glm::mat3(matrix)));
}

} // namespace

Decomposed decompose(const glm::mat4& matrix) {
    Decomposed parts;
    parts.translation = glm::vec3(matrix[3]);
    if (is_singular(matrix)) {
        return parts;
    }
    glm::dmat3 axes{glm::mat3(matrix)};
    glm::dmat3 turns(1);
    for (int sweep = 0; sweep < max_sweeps && square_columns(axes, turns); ++sweep) {
        parts.shears = true;
    }
    const double handedness = glm::determinant(axes) < 0 ? -1 : 1;
    for (int axis = 0; axis < 3; ++axis) {
        const double length = glm::length(axes[axis]) * (axis == 0 ? handedness : 1);
        parts.scale[axis] = static_cast<float>(length);
        axes[axis] /= length;
    }
    parts.rotation = rotation_of(axes);
    parts.inner_rotation = rotation_of(glm::transpose(turns));
    return parts;
}

} // namespace formats::mesh
