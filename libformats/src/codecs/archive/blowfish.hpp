#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace formats::archive {

/// Standard Blowfish in ECB mode. Data comes in whole blocks.
class Blowfish {
public:
    static constexpr std::size_t block_size = 8;

    /// The key must not be empty.
    explicit Blowfish(std::string_view key);

    [[nodiscard]] std::string decrypt(std::string_view blocks) const;

private:
    using Block = std::array<std::uint32_t, 2>;
    enum class Direction : std::uint8_t { encrypt, decrypt };

    [[nodiscard]] Block run_rounds(Block block, Direction direction) const;

    std::array<std::uint32_t, 18 + (4 * 256)> words_; // the subkeys, then the four S-boxes
};

} // namespace formats::archive
