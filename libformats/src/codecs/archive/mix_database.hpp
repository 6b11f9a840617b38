#pragma once

#include "codecs/archive/mix_index.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace formats::archive {

/// The member in which mod tools keep the names of the others. The games ignore it.
inline constexpr std::string_view mix_database_name = "local mix database.dat";

/// Far more than the names of a full archive take.
inline constexpr std::uint64_t max_mix_database_size = std::uint64_t{16} << 20U;

struct MixDatabase {
    std::vector<std::string> names; ///< Bytes, untrusted.
    MixHash hash = MixHash::crc;    ///< That of the game which it names.
};

/// As many names as are there, since some authors damage the list on purpose. None if it is no such list.
std::optional<MixDatabase> read_mix_database(std::string_view bytes);

std::string write_mix_database(const MixDatabase& database);

} // namespace formats::archive
