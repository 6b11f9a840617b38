#pragma once

#include "base/io/sink.hpp"
#include "codecs/archive/vdf.hpp"

#include <span>

namespace formats::archive {

/// Writes a volume, with the items' folders. Throws an Error, before writing anything, for items
/// that it cannot hold.
void pack_vdf(std::span<const PackItem> items, const VdfHeader& header, Sink& out);

} // namespace formats::archive
