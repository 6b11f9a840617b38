#pragma once

#include "codecs/zengin/tree/tree.hpp"

#include <cstdint>
#include <vector>

namespace formats::zengin {

struct Indices {
    std::vector<std::uint32_t> by_node;
    std::uint32_t header_count = 0;
};

/// Numbers the definitions in file order, unless the tree's own `numbering` still applies.
/// Throws an Error for a change that opaque objects make unsafe, and for nesting that is too deep.
Indices number_objects(const Tree& tree);

} // namespace formats::zengin
