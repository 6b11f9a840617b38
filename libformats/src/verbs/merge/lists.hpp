#pragma once

#include "base/source.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace formats {

/// Merges lists of names. What both sides add at one place is kept, ours first. Nothing when the
/// sides put the same names in different orders.
std::optional<std::vector<std::string>> merge_items(const std::vector<std::string>& base,
                                                    const std::vector<std::string>& ours,
                                                    const std::vector<std::string>& theirs);

/// Their changes of lines as replacements in `ours`, in order, less those of lines that we changed too.
std::vector<Replacement> merge_lines(std::string_view base, std::string_view ours, std::string_view theirs);

} // namespace formats
