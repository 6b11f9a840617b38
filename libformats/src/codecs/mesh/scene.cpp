#include "codecs/mesh/scene.hpp"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace formats::mesh {

bool is_singular(const glm::mat4& matrix) {
    // A scale of one ten-thousandth on each axis, at which the largest model is below a pixel.
    constexpr double least_volume = 1e-12;
    return std::abs(glm::determinant(glm::dmat3(glm::mat3(matrix)))) < least_volume;
}

} // namespace formats::mesh
