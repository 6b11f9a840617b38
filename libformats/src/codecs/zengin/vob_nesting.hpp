#pragma once

#include "base/io/source.hpp"

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace formats::zengin {

inline constexpr std::uint32_t no_parent = std::numeric_limits<std::uint32_t>::max();

/// The parent of each VOB of a VobTree, from the `childsN` after each. VOBs that no count takes in
/// are roots. Throws an Error for a tree that is too deep.
std::vector<std::uint32_t> nest_vobs(std::span<const std::int32_t> child_counts, std::string_view path);

} // namespace formats::zengin
