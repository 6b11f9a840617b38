#pragma once

#include <optional>
#include <string>
#include <vector>

namespace formats {

/// Merges lists of names. What both sides add at one place is kept, ours first. Nothing when the
/// sides put the same names in different orders, or different names in the place of one.
std::optional<std::vector<std::string>> merge_items(const std::vector<std::string>& base,
                                                    const std::vector<std::string>& ours,
                                                    const std::vector<std::string>& theirs);

} // namespace formats
