#include "codecs/archive/blowfish.hpp"

#include "codecs/archive/big_endian.hpp"
#include "codecs/archive/pi_digits.hpp"

namespace formats::archive {
namespace {

constexpr std::size_t round_count = 16;
constexpr std::size_t subkey_count = round_count + 2;

} // namespace

Blowfish::Blowfish(std::string_view key) : words_(pi_digits) {
    for (std::size_t byte = 0; byte < subkey_count * 4; ++byte) {
        const std::uint32_t value = static_cast<unsigned char>(key[byte % key.size()]);
        words_[byte / 4] ^= value << (24 - (8 * (byte % 4)));
    }
    Block block{};
    for (std::size_t index = 0; index < words_.size(); index += 2) {
        block = run_rounds(block, Direction::encrypt);
        words_[index] = block[0];
        words_[index + 1] = block[1];
    }
}

Blowfish::Block Blowfish::run_rounds(Block block, Direction direction) const {
    const auto subkey = [&](std::size_t step) {
        return words_[direction == Direction::encrypt ? step : subkey_count - 1 - step];
    };
    const auto box = [&](std::size_t number, std::uint32_t half) {
        return words_[subkey_count + (256 * number) + ((half >> (24 - (8 * number))) & 0xFFU)];
    };
    for (std::size_t round = 0; round < round_count; ++round) {
        const std::uint32_t left = block[0] ^ subkey(round);
        const std::uint32_t mixed = ((box(0, left) + box(1, left)) ^ box(2, left)) + box(3, left);
        block = {block[1] ^ mixed, left};
    }
    return {block[1] ^ subkey(round_count + 1), block[0] ^ subkey(round_count)};
}

std::string Blowfish::decrypt(std::string_view blocks) const {
    std::string plain;
    for (std::size_t offset = 0; offset + block_size <= blocks.size(); offset += block_size) {
        const Block block{load_big_endian(blocks, offset), load_big_endian(blocks, offset + 4)};
        for (const std::uint32_t half : run_rounds(block, Direction::decrypt)) {
            append_big_endian(plain, half);
        }
    }
    return plain;
}

} // namespace formats::archive
