#pragma once

#include "base/io/sink.hpp"
#include "codecs/archive/container.hpp"
#include "codecs/archive/mix_index.hpp"

#include <span>

namespace formats::archive {

struct MixPackOptions {
    std::optional<MixHash> hash; ///< None: that of the name database among the items, else `crc`.
    bool checksum = false;
};

/// Writes a MIX with a sorted index and a name database. The games ask for bare names, so the items'
/// folders are dropped. Throws an Error, before writing anything, for items that it cannot hold.
void pack_mix(std::span<const PackItem> items, const MixPackOptions& options, Sink& out);

} // namespace formats::archive
