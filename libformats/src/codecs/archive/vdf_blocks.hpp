#pragma once

#include "base/files.hpp"
#include "base/sink.hpp"

// A member of a compressed VDF, as the Union tools store it: a run of zlib streams.
namespace formats::archive {

/// Hands on the `size` bytes that are packed at `offset`, or throws an Error.
void unpack_vdf_blocks(const RandomAccess& file, std::uint64_t offset, std::uint64_t size,
                       const Sink::Drain& take);

void pack_vdf_blocks(const RandomAccess& content, Sink& out);

} // namespace formats::archive
