#pragma once

#include "base/io/sink.hpp"
#include "base/io/source.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace formats::picture {

using Rgba = std::array<std::uint8_t, 4>;

struct Image {
    int width = 0;
    int height = 0;
    std::vector<Rgba> pixels; ///< Row by row from the top.
};

/// A PNG, JPEG, TGA or BMP, of at least one pixel.
Image read_image(const Source& source);
void write_png(const Image& image, Sink& out);

} // namespace formats::picture
