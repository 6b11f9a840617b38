#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace formats {

using Successors = std::map<std::string_view, std::string_view>;

/// The new items that stand where one that is gone stood, by that one.
Successors successors_in(std::span<const std::string_view> base, std::span<const std::string_view> side);

/// Merges lists of names. What both sides add at one place is kept, ours first. Nothing when the
/// sides put the same names in different orders, or different names in the place of one.
std::optional<std::vector<std::string>> merge_items(const std::vector<std::string>& base,
                                                    const std::vector<std::string>& ours,
                                                    const std::vector<std::string>& theirs);

} // namespace formats
