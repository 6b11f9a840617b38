#include "codecs/archive/sha1.hpp"

#include "codecs/archive/big_endian.hpp"

#include <bit>

namespace formats::archive {
namespace {

constexpr std::size_t sha1_block_size = 64;
constexpr std::size_t length_size = 8;

/// The round's function of three words, plus the round's constant.
std::uint32_t mix(std::size_t round, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    switch (round / 20) {
    case 0:
        return ((b & c) | (~b & d)) + 0x5A827999;
    case 1:
        return (b ^ c ^ d) + 0x6ED9EBA1;
    case 2:
        return ((b & c) | (b & d) | (c & d)) + 0x8F1BBCDC;
    default:
        return (b ^ c ^ d) + 0xCA62C1D6;
    }
}

} // namespace

void Sha1::add(std::string_view bytes) {
    byte_count_ += bytes.size();
    pending_.append(bytes);
    std::string_view rest = pending_;
    for (; rest.size() >= sha1_block_size; rest.remove_prefix(sha1_block_size)) {
        add_block(rest);
    }
    pending_.erase(0, pending_.size() - rest.size());
}

std::string Sha1::finish() {
    const std::uint64_t bit_count = byte_count_ * 8;
    std::string padding = "\x80";
    while ((byte_count_ + padding.size() + length_size) % sha1_block_size != 0) {
        padding.push_back('\0');
    }
    append_big_endian(padding, static_cast<std::uint32_t>(bit_count >> 32U));
    append_big_endian(padding, static_cast<std::uint32_t>(bit_count));
    add(padding);

    std::string digest;
    for (const std::uint32_t word : state_) {
        append_big_endian(digest, word);
    }
    return digest;
}

void Sha1::add_block(std::string_view block) {
    std::array<std::uint32_t, 80> words{};
    for (std::size_t i = 0; i < 16; ++i) {
        words[i] = load_big_endian(block, 4 * i);
    }
    for (std::size_t i = 16; i < words.size(); ++i) {
        words[i] = std::rotl(words[i - 3] ^ words[i - 8] ^ words[i - 14] ^ words[i - 16], 1);
    }
    auto work = state_;
    for (std::size_t round = 0; round < words.size(); ++round) {
        const auto [a, b, c, d, e] = work;
        work = {std::rotl(a, 5) + mix(round, b, c, d) + e + words[round], a, std::rotl(b, 30), c, d};
    }
    for (std::size_t i = 0; i < state_.size(); ++i) {
        state_[i] += work[i];
    }
}

} // namespace formats::archive
