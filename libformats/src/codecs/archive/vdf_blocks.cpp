#include "codecs/archive/vdf_blocks.hpp"

#include "base/io/bytes.hpp"
#include "codecs/archive/members.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>

namespace formats::archive {
namespace {

using Header = std::array<std::uint32_t, 3>;

constexpr std::uint32_t written_block_size = 1U << 18U;

/// A block is unpacked whole.
constexpr std::uint64_t max_block_size = std::uint64_t{32} << 20U;

class PackedMember final : public RandomAccess {
public:
    PackedMember(std::string path, RandomAccessPtr volume, std::uint64_t offset, std::uint64_t size)
        : RandomAccess(std::move(path)), volume_(std::move(volume)), size_(size) {
        const auto [length, block_size, block_count] = load<Header>(stored(offset, sizeof(Header)));
        if (length != size) {
            fail(fmt::format("the catalogue gives it {} bytes, but its packed data says {}", size, length));
        }
        offset += sizeof(Header);
        std::uint64_t end = 0;
        while (blocks_.size() < block_count && end < size) {
            const auto [plain_size, packed_size, room] = load<Header>(stored(offset, sizeof(Header)));
            if (plain_size > std::min({size - end, packed_size * max_deflate_ratio, max_block_size})) {
                fail(fmt::format("packed block {} cannot hold the {} bytes that it claims", blocks_.size(),
                                 plain_size));
            }
            end += plain_size;
            blocks_.push_back({offset + sizeof(Header), packed_size, plain_size, end});
            offset += sizeof(Header) + packed_size;
        }
        if (end < size) {
            fail(fmt::format("its packed blocks hold only {} of its {} bytes", end, size));
        }
    }

    [[nodiscard]] std::uint64_t size() const override { return size_; }

private:
    struct Block {
        std::uint64_t packed_offset = 0;
        std::uint32_t packed_size = 0;
        std::uint32_t plain_size = 0;
        std::uint64_t plain_end = 0;
    };

    [[nodiscard]] std::string read_inside(std::uint64_t offset, std::size_t count) const override {
        std::string bytes;
        for (auto block = std::ranges::upper_bound(blocks_, offset, {}, &Block::plain_end);
             bytes.size() < count; ++block) {
            const std::uint64_t skipped = offset + bytes.size() - (block->plain_end - block->plain_size);
            bytes.append(unpacked(*block), static_cast<std::size_t>(skipped), count - bytes.size());
        }
        return bytes;
    }

    [[nodiscard]] std::string unpacked(const Block& block) const {
        const std::string packed = stored(block.packed_offset, block.packed_size);
        std::string plain(block.plain_size, '\0');
        uLongf written = block.plain_size;
        const int status = uncompress(reinterpret_cast<Bytef*>(plain.data()), &written,
                                      reinterpret_cast<const Bytef*>(packed.data()), block.packed_size);
        if (status != Z_OK || written != block.plain_size) {
            fail(fmt::format("packed block {} does not unpack to its {} bytes", &block - blocks_.data(),
                             block.plain_size));
        }
        return plain;
    }

    [[nodiscard]] std::string stored(std::uint64_t offset, std::uint64_t count) const {
        if (std::string damage = range_damage(*volume_, offset, count); !damage.empty()) {
            fail(std::move(damage));
        }
        return volume_->read(offset, count, "packed data");
    }

    [[noreturn]] void fail(std::string message) const { throw Error({.file = path()}, std::move(message)); }

    RandomAccessPtr volume_;
    std::uint64_t size_;
    std::vector<Block> blocks_;
};

} // namespace

RandomAccessPtr open_vdf_blocks(std::string path, RandomAccessPtr volume, std::uint64_t offset,
                                std::uint64_t size) {
    return std::make_shared<PackedMember>(std::move(path), std::move(volume), offset, size);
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
