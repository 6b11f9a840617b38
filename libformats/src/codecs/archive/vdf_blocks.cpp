#include "codecs/archive/vdf_blocks.hpp"

#include "base/bytes.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>

namespace formats::archive {
namespace {

using Header = std::array<std::uint32_t, 3>;

constexpr std::uint32_t written_block_size = 1U << 18U;

/// Deflate cannot do better, so a block that claims more is refused before memory is reserved.
constexpr std::uint64_t max_deflate_ratio = 1032;

} // namespace

void unpack_vdf_blocks(const RandomAccess& file, std::uint64_t offset, std::uint64_t size,
                       const Sink::Drain& take) {
    const auto fail = [&](std::string message) {
        throw Error(binary_place(file.path(), offset), std::move(message));
    };
    const auto [length, block_size, block_count] =
        load<Header>(file.read(offset, sizeof(Header), "packed data"));
    if (length != size) {
        fail(fmt::format("the catalogue gives it {} bytes, but its packed data says {}", size, length));
    }
    offset += sizeof(Header);
    std::uint64_t left = size;
    std::string plain;
    for (std::uint32_t block = 0; block < block_count && left > 0; ++block) {
        const auto [plain_size, packed_size, room] =
            load<Header>(file.read(offset, sizeof(Header), "packed block"));
        const std::string packed = file.read(offset + sizeof(Header), packed_size, "packed block");
        if (plain_size > std::min({left, packed_size * max_deflate_ratio, max_document_size})) {
            fail(fmt::format("packed block {} cannot hold the {} bytes that it claims", block, plain_size));
        }
        plain.resize(plain_size);
        uLongf written = plain_size;
        const int status = uncompress(reinterpret_cast<Bytef*>(plain.data()), &written,
                                      reinterpret_cast<const Bytef*>(packed.data()), packed_size);
        if (status != Z_OK || written != plain_size) {
            fail(fmt::format("packed block {} does not unpack to its {} bytes", block, plain_size));
        }
        take(plain);
        left -= plain_size;
        offset += sizeof(Header) + packed_size;
    }
    if (left > 0) {
        fail(fmt::format("its packed blocks hold only {} of its {} bytes", size - left, size));
    }
}

void pack_vdf_blocks(const RandomAccess& content, Sink& out) {
    const auto size = static_cast<std::uint32_t>(content.size());
    const auto block_count =
        static_cast<std::uint32_t>((content.size() + written_block_size - 1) / written_block_size);
    store<Header>(out, {size, written_block_size, block_count});
    std::string packed(compressBound(written_block_size), '\0');
    for (std::uint32_t block = 0; block < block_count; ++block) {
        const std::uint32_t start = block * written_block_size;
        const std::uint32_t plain_size = std::min(written_block_size, size - start);
        const std::string plain = content.read(start, plain_size, "content");
        auto packed_size = static_cast<uLongf>(packed.size());
        if (compress(reinterpret_cast<Bytef*>(packed.data()), &packed_size,
                     reinterpret_cast<const Bytef*>(plain.data()), plain_size) != Z_OK) {
            throw Error({.file = content.path()}, "there is not enough memory to compress it");
        }
        store<Header>(out, {plain_size, static_cast<std::uint32_t>(packed_size), written_block_size});
        out.write(std::string_view(packed).substr(0, packed_size));
    }
}

} // namespace formats::archive
