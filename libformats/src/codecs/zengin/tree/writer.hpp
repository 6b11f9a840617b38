#pragma once

#include "codecs/zengin/tree/tree.hpp"

#include <optional>

namespace formats::zengin {

/// Works out indices, references, the header's count and the key table, and packs the VOBs that
/// are marked so. Throws an Error for what the tree's encoding cannot hold.
void write_archive(const Tree& tree, Sink& out);

/// The game whose zCVob fields the node starts with, all of them and in order; none when it does
/// not, and so cannot be packed.
std::optional<Game> packable_as(const Node& node);

} // namespace formats::zengin
