#include "codecs/archive/mix_key.hpp"

#include "base/io/bytes.hpp"

#include <algorithm>
#include <array>

namespace formats::archive {
namespace {

/// 320 bits, lowest word first. The modulus has 319, so the sum of two residues fits.
using Number = std::array<std::uint32_t, 10>;

constexpr Number modulus{0xaa437f15, 0xd1fb4f3d, 0xf8b0c1e6, 0xabdd0e6a, 0x6682b04a,
                         0xe8aa54fa, 0x51713fa2, 0x565160d6, 0x6d39fce4, 0x51bcda08};
constexpr std::size_t key_part_size = 39;
constexpr std::size_t blowfish_key_size = 56;

Number add_residues(const Number& a, const Number& b) {
    Number sum{};
    std::uint64_t carry = 0;
    for (std::size_t i = 0; i < sum.size(); ++i) {
        carry += std::uint64_t{a[i]} + b[i];
        sum[i] = static_cast<std::uint32_t>(carry);
        carry >>= 32U;
    }
    if (std::lexicographical_compare(sum.rbegin(), sum.rend(), modulus.rbegin(), modulus.rend())) {
        return sum;
    }
    std::uint64_t borrow = 0;
    for (std::size_t i = 0; i < sum.size(); ++i) {
        const std::uint64_t difference = std::uint64_t{sum[i]} - modulus[i] - borrow;
        sum[i] = static_cast<std::uint32_t>(difference);
        borrow = difference >> 63U;
    }
    return sum;
}

/// Only `residue` has to be below the modulus.
Number multiply(const Number& residue, const Number& factor) {
    Number product{};
    for (std::size_t bit = 32 * factor.size(); bit-- > 0;) {
        product = add_residues(product, product);
        if (((factor[bit / 32] >> (bit % 32)) & 1U) != 0) {
            product = add_residues(product, residue);
        }
    }
    return product;
}

/// The exponent is 65537: sixteen squarings and one more factor.
Number raise_to_public_exponent(const Number& base) {
    Number power = multiply(Number{1}, base);
    for (int squaring = 0; squaring < 16; ++squaring) {
        power = multiply(power, power);
    }
    return multiply(power, base);
}

} // namespace

std::string open_mix_key_block(std::string_view block) {
    std::string key;
    for (std::size_t offset = 0; offset < mix_key_block_size; offset += sizeof(Number)) {
        const auto plain = raise_to_public_exponent(load<Number>(block, offset));
        key.append(std::bit_cast<std::array<char, sizeof(Number)>>(plain).data(), key_part_size);
    }
    key.resize(blowfish_key_size);
    return key;
}

} // namespace formats::archive
