#pragma once

#include "base/io/files.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace formats::archive {

inline constexpr std::uint16_t mix_has_checksum = 1;
inline constexpr std::uint16_t mix_is_encrypted = 2;

// The engine reads counts, offsets and sizes as signed.
inline constexpr std::size_t max_mix_entries = INT16_MAX;
inline constexpr std::uint64_t max_mix_size = INT32_MAX;

/// `crc`: Tiberian Sun and later. `classic`: Tiberian Dawn and Red Alert.
enum class MixHash : std::uint8_t { crc, classic };

/// All that a MIX keeps of a member's name.
std::uint32_t mix_id(std::string_view name, MixHash hash);

struct MixEntry {
    std::uint32_t id = 0;
    std::uint32_t offset = 0; ///< From the start of the body.
    std::uint32_t size = 0;
};

/// The engine sorts and searches ids as signed numbers.
inline bool comes_before(std::uint32_t id, std::uint32_t other) {
    return static_cast<std::int32_t>(id) < static_cast<std::int32_t>(other);
}

struct MixIndex {
    std::optional<std::uint16_t> flags; ///< None in the old header.
    std::uint64_t directory_offset = 0; ///< Of the entry count.
    std::uint64_t body_offset = 0;
    std::uint32_t body_size = 0;
    std::vector<MixEntry> entries; ///< As stored, and not checked against the file.

    [[nodiscard]] bool has(std::uint16_t flag) const { return (flags.value_or(0) & flag) != 0; }
    /// Where in the file an entry of the directory is.
    [[nodiscard]] std::uint64_t entry_offset(std::size_t index) const;
};

MixIndex read_mix_index(const RandomAccess& file);

/// The entry that the engine's binary search arrives at.
std::optional<std::size_t> search_mix_index(const MixIndex& index, std::uint32_t id);

/// Whether the SHA-1 after the body is there and is that of the body.
bool mix_checksum_matches(const RandomAccessPtr& file, const MixIndex& index);

} // namespace formats::archive
