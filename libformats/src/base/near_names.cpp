#include "base/near_names.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

namespace formats {
namespace {

constexpr std::size_t longest_name = 95;

/// One bit for each different character. An edit flips two at most, which rules out most names.
std::uint64_t letters_of(std::string_view name) {
    std::uint64_t letters = 0;
    for (const char c : name) {
        letters |= std::uint64_t{1} << (static_cast<std::uint8_t>(to_upper(c)) % 64);
    }
    return letters;
}

} // namespace

std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit) {
    if (std::max(a.size(), b.size()) > longest_name) {
        return equal_any_case(a, b) ? 0 : limit + 1;
    }
    using Distances = std::array<std::uint8_t, longest_name + 1>;
    std::array<Distances, 3> rows{};
    for (std::size_t j = 0; j <= b.size(); ++j) {
        rows[0][j] = static_cast<std::uint8_t>(j);
    }
    const auto same = [&](std::size_t i, std::size_t j) { return to_lower(a[i - 1]) == to_lower(b[j - 1]); };
    for (std::size_t i = 1; i <= a.size(); ++i) {
        Distances& row = rows[i % 3];
        const Distances& above = rows[(i + 2) % 3];
        const Distances& two_above = rows[(i + 1) % 3];
        row[0] = static_cast<std::uint8_t>(i);
        std::size_t best = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            int cost = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + static_cast<int>(!same(i, j))});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
                cost = std::min(cost, two_above[j - 2] + 1);
            }
            row[j] = static_cast<std::uint8_t>(cost);
            best = std::min<std::size_t>(best, row[j]);
        }
        if (best > limit) {
            return limit + 1;
        }
    }
    return std::min<std::size_t>(rows[a.size() % 3][b.size()], limit + 1);
}

void NearNames::add(std::string_view name) {
    if (name.empty() || name.size() > longest_name) {
        return;
    }
    by_length_.resize(std::max(by_length_.size(), name.size() + 1));
    by_length_[name.size()].push_back({name, letters_of(name)});
}

std::optional<std::string_view> NearNames::nearest(std::string_view word, std::size_t max_edits) const {
    const std::size_t limit = std::min(max_edits, word.size() / 3);
    const std::uint64_t letters = letters_of(word);
    std::optional<std::string_view> best;
    std::size_t best_distance = limit + 1;
    const std::size_t end = std::min(word.size() + limit + 1, by_length_.size());
    for (std::size_t length = word.size() - limit; length < end; ++length) {
        for (const Entry& entry : by_length_[length]) {
            if (static_cast<std::size_t>(std::popcount(entry.letters ^ letters)) > 2 * limit) {
                continue;
            }
            const std::size_t distance = edit_distance(word, entry.name, limit);
            if (distance < best_distance) {
                best = entry.name;
                best_distance = distance;
            }
        }
    }
    return best;
}

std::string NearNames::suggestion(std::string_view word) const {
    const auto name = nearest(word);
    return name ? fmt::format("did you mean {}?", in_quotes(*name)) : "";
}

std::string unknown_name(std::string_view what, std::string_view word,
                         const std::vector<std::string>& valid) {
    constexpr std::size_t most_listed = 24;
    std::string hint = NearNames(valid).suggestion(word);
    if (hint.empty() && valid.size() > most_listed) {
        hint =
            fmt::format("expected {} or one of {} more",
                        join({valid.begin(), valid.begin() + most_listed}, ", "), valid.size() - most_listed);
    } else if (hint.empty() && !valid.empty()) {
        hint = "expected " + listed(valid);
    }
    return fmt::format("unknown {} {}{}{}", what, in_quotes(word), hint.empty() ? "" : ": ", hint);
}

} // namespace formats
