#include "base/near_names.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <numeric>
#include <utility>

namespace formats {
namespace {

constexpr std::size_t longest_name = 95;

/// The table of distances from each beginning of a word to each beginning of a name, which grows by one
/// row for each letter of the name.
class DistanceTable {
public:
    explicit DistanceTable(std::string_view word) : size_(word.size()) {
        std::ranges::transform(word, word_.begin(), [](char letter) { return to_lower(letter); });
        std::iota(rows_[0].begin(), rows_[0].begin() + static_cast<std::ptrdiff_t>(size_) + 1, 0);
    }

    /// Makes this the name's last letter, and returns the least distance that it can still end with.
    std::size_t set_letter(std::size_t length, char letter) {
        name_[length - 1] = letter;
        Row& row = rows_[length];
        const Row& above = rows_[length - 1];
        int least = row[0] = static_cast<std::uint8_t>(length);
        for (std::size_t j = 1; j <= size_; ++j) {
            const int replaced = above[j - 1] + static_cast<int>(letter != word_[j - 1]);
            int cost = std::min({above[j] + 1, row[j - 1] + 1, replaced});
            if (length > 1 && j > 1 && letter == word_[j - 2] && name_[length - 2] == word_[j - 1]) {
                cost = std::min(cost, rows_[length - 2][j - 2] + 1);
            }
            row[j] = static_cast<std::uint8_t>(cost);
            least = std::min(least, cost);
        }
        return static_cast<std::size_t>(least);
    }

    [[nodiscard]] std::size_t distance(std::size_t length) const { return rows_[length][size_]; }

    /// The letters that can come after `length` others when all `edits` are used up.
    [[nodiscard]] std::bitset<256> letters_after(std::size_t length, std::size_t edits) const {
        std::bitset<256> letters;
        for (std::size_t j = length - std::min(length, edits + 1); j <= length + edits && j < size_; ++j) {
            letters.set(static_cast<std::uint8_t>(word_[j]));
        }
        return letters;
    }

private:
    using Row = std::array<std::uint8_t, longest_name + 1>;

    std::size_t size_;
    std::array<char, longest_name> word_{};
    std::array<char, longest_name> name_{};
    std::array<Row, longest_name + 1> rows_{};
};

} // namespace

std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit) {
    if (std::max(a.size(), b.size()) > longest_name) {
        return equal_any_case(a, b) ? 0 : limit + 1;
    }
    DistanceTable table(a);
    for (std::size_t i = 0; i < b.size(); ++i) {
        if (table.set_letter(i + 1, to_lower(b[i])) > limit) {
            return limit + 1;
        }
    }
    return std::min(table.distance(b.size()), limit + 1);
}

class NearNames::Search {
public:
    Search(const std::vector<Node>& nodes, std::string_view word) : nodes_(nodes), table_(word) {}

    /// The number of the shortest and then first name within this many edits; 0 when there is none.
    std::uint32_t within(std::size_t edits) {
        edits_ = edits;
        visit(nodes_.front(), 0, 0);
        return best_.second;
    }

private:
    void visit(const Node& node, std::size_t length, std::size_t used) {
        if (node.name != 0 && table_.distance(length) <= edits_) {
            best_ = std::min(best_, {length, node.name});
        }
        const auto letters = used == edits_ ? table_.letters_after(length, edits_) : ~std::bitset<256>();
        for (std::uint32_t next = node.first_child; next != 0; next = nodes_[next].next_sibling) {
            const Node& child = nodes_[next];
            if (!letters[static_cast<std::uint8_t>(child.letter)]) {
                continue;
            }
            if (const std::size_t least = table_.set_letter(length + 1, child.letter); least <= edits_) {
                visit(child, length + 1, least);
            }
        }
    }

    const std::vector<Node>& nodes_;
    DistanceTable table_;
    std::size_t edits_ = 0;
    std::pair<std::size_t, std::uint32_t> best_{longest_name + 1, 0}; ///< Its length and number.
};

void NearNames::add(std::string_view name) {
    if (name.empty() || name.size() > longest_name) {
        return;
    }
    nodes_.resize(std::max<std::size_t>(nodes_.size(), 1));
    std::uint32_t node = 0;
    for (const char c : name) {
        const char letter = to_lower(c);
        const std::uint32_t first = nodes_[node].first_child;
        std::uint32_t child = first;
        while (child != 0 && nodes_[child].letter != letter) {
            child = nodes_[child].next_sibling;
        }
        if (child == 0) {
            child = static_cast<std::uint32_t>(nodes_.size());
            nodes_[node].first_child = child;
            nodes_.push_back({.next_sibling = first, .letter = letter});
        }
        node = child;
    }
    if (nodes_[node].name == 0) {
        names_.push_back(name);
        nodes_[node].name = static_cast<std::uint32_t>(names_.size());
    }
}

std::optional<std::string_view> NearNames::nearest(std::string_view word, std::size_t max_edits) const {
    if (names_.empty() || word.size() > longest_name) {
        return std::nullopt;
    }
    Search search(nodes_, word);
    for (std::size_t edits = 0; edits <= std::min(max_edits, word.size() / 3); ++edits) {
        if (const std::uint32_t number = search.within(edits); number != 0) {
            return names_[number - 1];
        }
    }
    return std::nullopt;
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
