#pragma once

#include <optional>
#include <string>
#include <vector>

namespace formats {

/// Merges the parts of a whole, such as the brushes of a Quake entity: an opaque field that is a
/// list. Parts have no names, so a changed one counts as removed and added. Nothing when both sides
/// removed one part and did not add the same, since each may then have changed it in its own way.
std::optional<std::vector<std::string>> merge_parts(const std::vector<std::string>& base,
                                                    const std::vector<std::string>& ours,
                                                    const std::vector<std::string>& theirs);

} // namespace formats
