#pragma once

#include <formats/finding.hpp>
#include <formats/value.hpp>

#include <cstdint>
#include <string>

namespace formats {

/// A named value of a record. Values do not depend on encoding, packing or spelling. Counts and indices
/// that the format works out by itself are not fields.
struct Field {
    std::string name; ///< Unique in its record.
    Value value;
    std::string spelling; ///< As written, where a text format may spell one value in many ways.
    Place place;          ///< Empty for a default.

    /// The spelling if there is one, else the value as a person would type it.
    [[nodiscard]] std::string text() const { return spelling.empty() ? to_string(value) : spelling; }
};

/// Something that fields show flat or in pieces, under the name and in the shape that it has in a converted
/// document: `keyframes`, `frames` or `voxel_count`. It is only shown, never edited or merged.
struct Structured {
    std::string name;
    Value value;
};

/// How records are shown.
enum class Scope : std::uint8_t {
    files, ///< Each file alone, exactly as written.
    mod,   ///< With the files around it: values are those after layers, inheritance and defaults.
};

} // namespace formats
