#include "codecs/picture/image.hpp"

#include <formats/finding.hpp>

#include <cstring>
#include <memory>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_MAX_DIMENSIONS 8192
#include <stb_image.h>

namespace formats::picture {

Image read_image(const Source& source) {
    Image image;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(source.bytes.data()),
                              static_cast<int>(source.bytes.size()), &image.width, &image.height, nullptr,
                              STBI_rgb_alpha),
        stbi_image_free);
    if (!pixels || image.width < 1 || image.height < 1) {
        throw Error(
            {.file = source.path},
            fmt::format("expected a whole PNG or JPEG of up to {} pixels a side", STBI_MAX_DIMENSIONS));
    }
    image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
    std::memcpy(image.pixels.data(), pixels.get(), image.pixels.size() * sizeof(Rgba));
    return image;
}

} // namespace formats::picture
