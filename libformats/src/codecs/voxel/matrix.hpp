#pragma once

#include "base/json/reader.hpp"

#include <formats/voxel.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

namespace formats::voxel {

/// A Point or a Matrix from JSON.
template <class Floats> Floats read_floats(const JsonValue& list) {
    Floats floats{};
    const auto items = list.items(floats.size());
    for (std::size_t i = 0; i < floats.size(); ++i) {
        floats[i] = items[i].exact();
    }
    return floats;
}

/// Twelve numbers, or three rows of four.
inline Matrix read_matrix(const JsonValue& list) {
    using Row = std::array<float, 4>;
    const auto rows = list.items();
    if (rows.size() == Matrix{}.size()) {
        return read_floats<Matrix>(list);
    }
    if (rows.size() != 3 || !rows.front().is(JsonValue::Type::array)) {
        list.expected("12 numbers, row by row, or three rows of four");
    }
    Matrix matrix{};
    for (std::size_t row = 0; row < rows.size(); ++row) {
        std::ranges::copy(read_floats<Row>(rows[row]), &matrix[4 * row]);
    }
    return matrix;
}

} // namespace formats::voxel
