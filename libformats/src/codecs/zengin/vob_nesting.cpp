#include "codecs/zengin/vob_nesting.hpp"

#include <fmt/format.h>

namespace formats::zengin {

std::vector<std::uint32_t> nest_vobs(std::span<const std::int32_t> child_counts, std::string_view path) {
    struct Open {
        std::uint32_t vob;
        std::int32_t children_left;
    };
    std::vector<Open> open;
    std::vector<std::uint32_t> parents;
    parents.reserve(child_counts.size());
    for (const std::int32_t count : child_counts) {
        while (!open.empty() && open.back().children_left <= 0) {
            open.pop_back();
        }
        if (open.size() >= max_nesting) {
            throw Error({.file = std::string(path)},
                        fmt::format("the VOB tree is more than {} deep", max_nesting));
        }
        if (open.empty()) {
            parents.push_back(no_parent);
        } else {
            parents.push_back(open.back().vob);
            --open.back().children_left;
        }
        open.push_back({static_cast<std::uint32_t>(parents.size() - 1), count});
    }
    return parents;
}

} // namespace formats::zengin
