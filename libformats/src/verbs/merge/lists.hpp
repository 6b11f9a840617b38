#pragma once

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

struct MergedText {
    std::string text;
    bool has_clash = false; ///< Ours was kept at some place where both sides changed the same lines.
};

MergedText merge_lines(std::string_view base, std::string_view ours, std::string_view theirs);

} // namespace formats
