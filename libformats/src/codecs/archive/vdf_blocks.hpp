#pragma once

#include "base/io/files.hpp"
#include "base/io/sink.hpp"

// A member of a compressed VDF, as the Union tools store it: a run of zlib streams.
namespace formats::archive {

/// Deflate cannot do better, so data that claims more is refused before memory is reserved.
inline constexpr std::uint64_t max_deflate_ratio = 1032;

/// The `size` bytes that are packed at `offset`. A read unpacks only the blocks that it touches.
RandomAccessPtr open_vdf_blocks(std::string path, RandomAccessPtr volume, std::uint64_t offset,
                                std::uint64_t size);

void pack_vdf_blocks(const RandomAccess& content, Sink& out);

} // namespace formats::archive
