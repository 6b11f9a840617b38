#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace formats {

/// Insertions, deletions, replacements and swaps of neighbours, in any case. Gives `limit + 1`
/// for anything farther than `limit`.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit);

/// The names that a misspelt one may have meant. They must outlive this.
class NearNames {
public:
    NearNames() = default;
    template <class Range> explicit NearNames(const Range& names) {
        for (const auto& name : names) {
            add(name);
        }
    }

    void add(std::string_view name);

    /// The closest name within `max_edits`; of several, the shortest and then the first. Short words are
    /// allowed fewer edits.
    [[nodiscard]] std::optional<std::string_view> nearest(std::string_view word,
                                                          std::size_t max_edits = 2) const;
    /// "did you mean 'X'?", or nothing.
    [[nodiscard]] std::string suggestion(std::string_view word) const;

private:
    class Search;

    /// A letter in a tree of the names' beginnings, of which a search visits only those near the word.
    struct Node {
        std::uint32_t first_child = 0;
        std::uint32_t next_sibling = 0;
        std::uint32_t name = 0; ///< The first that ends here, from 1.
        char letter = 0;
    };

    std::vector<Node> nodes_;
    std::vector<std::string_view> names_;
};

/// "unknown engine 'yuri': did you mean 'yr'?", or with the valid names when none is near.
std::string unknown_name(std::string_view what, std::string_view word, const std::vector<std::string>& valid);

} // namespace formats
