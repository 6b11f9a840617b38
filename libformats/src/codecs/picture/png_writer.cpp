#include "codecs/picture/image.hpp"

#include <formats/finding.hpp>

#include <cstdlib>
#include <zlib.h>

namespace {

/// zlib is faster than stb's own compressor and gives smaller files. stb frees the result.
unsigned char* compress_with_zlib(const unsigned char* data, int size, int* packed_size, int /*quality*/) {
    uLongf room = compressBound(static_cast<uLong>(size));
    auto* packed = static_cast<unsigned char*>(std::malloc(room));
    if (packed == nullptr || compress(packed, &room, data, static_cast<uLong>(size)) != Z_OK) {
        std::free(packed);
        return nullptr;
    }
    *packed_size = static_cast<int>(room);
    return packed;
}

} // namespace

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS compress_with_zlib
#include <stb_image_write.h>

namespace formats::picture {

void write_png(const Image& image, Sink& out) {
    const auto write = [](void* sink, void* data, int size) {
        static_cast<Sink*>(sink)->write({static_cast<const char*>(data), static_cast<std::size_t>(size)});
    };
    // In memory first: a failed write must not throw through stb's frames.
    Sink memory;
    if (stbi_write_png_to_func(write, &memory, image.width, image.height, 4, image.pixels.data(), 0) == 0) {
        throw Error(fmt::format("not enough memory for a picture of {} x {}", image.width, image.height));
    }
    out.write(memory.take());
}

} // namespace formats::picture
