#pragma once

#include "base/io/bytes.hpp"

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace formats::zengin {

/// The byte before a BIN_SAFE value, by Type.
inline constexpr std::array<std::uint8_t, 11> value_tags{0x01, 0x02, 0x03, 0x04, 0x05, 0x06,
                                                         0x07, 0x08, 0x09, 0x10, 0x11};
/// The size of the value, by Type; 0 when a u16 before it says so.
inline constexpr std::array<std::uint8_t, 11> value_sizes{0, 4, 4, 1, 2, 4, 12, 4, 0, 0, 4};
inline constexpr std::uint8_t key_tag = 0x12;

inline constexpr std::uint32_t bin_safe_version = 2;
inline constexpr std::size_t max_bin_safe_keys = 65536;
inline constexpr std::size_t max_bin_safe_length = 65535;

struct KeyRow {
    std::uint16_t number = 0;
    std::uint32_t hash = 0;

    friend bool operator==(const KeyRow&, const KeyRow&) = default;
};

/// The names of the keys, with which a BIN_SAFE archive ends.
struct BinSafeKeys {
    std::vector<std::string_view> keys; ///< By number.
    std::vector<KeyRow> rows;           ///< In file order.
};

BinSafeKeys read_key_table(ByteReader& in);
/// The rows as the engine hashes and sorts them.
std::vector<KeyRow> engine_rows(const std::vector<std::string_view>& keys);
void write_key_table(Sink& out, const BinSafeKeys& table);

} // namespace formats::zengin
