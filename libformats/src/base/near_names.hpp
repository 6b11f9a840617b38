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

    /// The first of the closest names within `max_edits`. Short words are allowed fewer edits.
    [[nodiscard]] std::optional<std::string_view> nearest(std::string_view word,
                                                          std::size_t max_edits = 2) const;
    /// "did you mean 'X'?", or nothing.
    [[nodiscard]] std::string suggestion(std::string_view word) const;

private:
    struct Entry {
        std::string_view name;
        std::uint64_t letters;
    };
    std::vector<std::vector<Entry>> by_length_;
};

/// "unknown engine 'yuri': did you mean 'yr'?", or with the valid names when none is near.
std::string unknown_name(std::string_view what, std::string_view word, const std::vector<std::string>& valid);

} // namespace formats
