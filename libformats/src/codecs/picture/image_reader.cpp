#include "codecs/picture/image.hpp"

#include <formats/finding.hpp>

#include <algorithm>
#include <cstring>
#include <memory>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_MAX_DIMENSIONS 8192
#include <stb_image.h>

namespace formats::picture {
namespace {

/// stb reads on past the end of a TGA or BMP without a word, so it is handed the bytes by this.
struct Feed {
    std::string_view rest;
    bool has_run_out = false;

    static int read(void* self, char* to, int count) {
        Feed& feed = *static_cast<Feed*>(self);
        feed.has_run_out = feed.has_run_out || feed.rest.empty();
        const std::size_t given = feed.rest.copy(to, static_cast<std::size_t>(count));
        std::fill(to + given, to + count, '\0');
        feed.rest.remove_prefix(given);
        return static_cast<int>(given);
    }

    static void skip(void* self, int count) {
        std::string_view& rest = static_cast<Feed*>(self)->rest;
        rest.remove_prefix(std::min(rest.size(), static_cast<std::size_t>(count)));
    }

    static int is_at_end(void* self) { return static_cast<Feed*>(self)->rest.empty() ? 1 : 0; }
};

} // namespace

Image read_image(const Source& source) {
    constexpr stbi_io_callbacks callbacks{Feed::read, Feed::skip, Feed::is_at_end};
    Feed feed{source.bytes};
    Image image;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_callbacks(&callbacks, &feed, &image.width, &image.height, nullptr, STBI_rgb_alpha),
        stbi_image_free);
    if (!pixels || feed.has_run_out || image.width < 1 || image.height < 1) {
        throw Error({.file = source.path},
                    fmt::format("expected a whole PNG, JPEG, TGA or BMP of up to {} pixels a side",
                                STBI_MAX_DIMENSIONS));
    }
    image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
    std::memcpy(image.pixels.data(), pixels.get(), image.pixels.size() * sizeof(Rgba));
    return image;
}

} // namespace formats::picture
