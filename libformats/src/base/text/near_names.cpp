#include "base/text/near_names.hpp"

#include "base/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <numeric>
#include <utility>

namespace formats {
namespace {

constexpr std::size_t longest_name = 95;

// The tree holds each name twice: from its start, and backwards from its end.
constexpr std::uint32_t forward_root = 0;
constexpr std::uint32_t backward_root = 1;

/// The table of distances from each beginning of a word to each beginning of a name, which grows by one
/// row for each letter of the name.
class DistanceTable {
public:
    explicit DistanceTable(std::string_view word) : size_(word.size()) {
        std::ranges::transform(word, word_.begin(), [](char letter) { return to_lower(letter); });
        std::iota(rows_[0].begin(), rows_[0].begin() + static_cast<std::ptrdiff_t>(size_) + 1, 0);
    }

    /// Makes this the name's last letter.
    void set_letter(std::size_t length, char letter) {
        name_[length - 1] = letter;
        Row& row = rows_[length];
        const Row& above = rows_[length - 1];
        row[0] = static_cast<std::uint8_t>(length);
        for (std::size_t j = 1; j <= size_; ++j) {
            const int replaced = above[j - 1] + static_cast<int>(letter != word_[j - 1]);
            int cost = std::min({above[j] + 1, row[j - 1] + 1, replaced});
            if (length > 1 && j > 1 && letter == word_[j - 2] && name_[length - 2] == word_[j - 1]) {
                cost = std::min(cost, rows_[length - 2][j - 2] + 1);
            }
            row[j] = static_cast<std::uint8_t>(cost);
        }
    }

    [[nodiscard]] std::size_t distance(std::size_t length) const { return rows_[length][size_]; }

    /// The least distance from the name to the word's beginnings of `first` to before `end` letters.
    [[nodiscard]] std::size_t least(std::size_t length, std::size_t first, std::size_t end) const {
        std::size_t least = longest_name + 1;
        for (std::size_t j = first; j < end && j <= size_; ++j) {
            least = std::min<std::size_t>(least, rows_[length][j]);
        }
        return least;
    }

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

/// "did you mean 'moveSpeed' or 'speedType'?" for `speed`; nothing when the word is part of too many.
std::string names_containing(std::string_view word, const std::vector<std::string>& valid) {
    constexpr std::size_t shortest_word = 3;
    constexpr std::size_t most_offered = 5;
    const std::string part = to_lower(word);
    std::vector<std::string> found;
    for (const std::string& name : valid) {
        if (to_lower(name).find(part) != std::string::npos) {
            found.push_back(in_quotes(name));
        }
    }
    const bool is_telling = word.size() >= shortest_word && !found.empty() && found.size() <= most_offered;
    return is_telling ? fmt::format("did you mean {}?", listed(found)) : "";
}

} // namespace

std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit) {
    if (std::max(a.size(), b.size()) > longest_name) {
        return equal_any_case(a, b) ? 0 : limit + 1;
    }
    DistanceTable table(a);
    for (std::size_t i = 0; i < b.size(); ++i) {
        table.set_letter(i + 1, to_lower(b[i]));
    }
    return std::min(table.distance(b.size()), limit + 1);
}

/// Visits the names that are within `edits` of a word, and within `early_edits` of its first letters.
class NearNames::Search {
public:
    struct Allowance {
        std::size_t edits = 0;
        std::size_t early_edits = 0;
        std::size_t early_end = 0; ///< Beginnings of the word that are shorter than this are early.
    };
    /// The length and number of the shortest and then first name; the number is 0 when there is none.
    using Best = std::pair<std::size_t, std::uint32_t>;

    Search(const std::vector<Node>& nodes, std::uint32_t root, std::string_view word)
        : nodes_(nodes), root_(root), table_(word) {}

    Best within(Allowance allowance) {
        allowance_ = allowance;
        visit(nodes_[root_], 0);
        return best_;
    }

private:
    /// Whether the name so far is near enough to some beginning of the word, with `more` edits in its
    /// next letters.
    [[nodiscard]] bool allows(std::size_t length, std::size_t more) const {
        const std::size_t late = allowance_.early_end - std::min(more, allowance_.early_end);
        const std::size_t first = length - std::min(length, allowance_.edits);
        const std::size_t end = length + allowance_.edits + 1;
        return table_.least(length, first, end) + more <= allowance_.early_edits ||
               table_.least(length, std::max(first, late), end) + more <= allowance_.edits;
    }

    void visit(const Node& node, std::size_t length) {
        if (node.name != 0 && table_.distance(length) <= allowance_.edits) {
            best_ = std::min(best_, {length, node.name});
        }
        const auto letters =
            allows(length, 1) ? ~std::bitset<256>() : table_.letters_after(length, allowance_.edits);
        for (std::uint32_t next = node.first_child; next != 0; next = nodes_[next].next_sibling) {
            if (const Node& child = nodes_[next]; letters[static_cast<std::uint8_t>(child.letter)]) {
                table_.set_letter(length + 1, child.letter);
                if (allows(length + 1, 0)) {
                    visit(child, length + 1);
                }
            }
        }
    }

    const std::vector<Node>& nodes_;
    std::uint32_t root_;
    DistanceTable table_;
    Allowance allowance_;
    Best best_{longest_name + 1, 0};
};

void NearNames::add(std::string_view name) {
    if (name.empty() || name.size() > longest_name) {
        return;
    }
    const auto descend = [&](std::uint32_t node, char c) {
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
        return child;
    };
    nodes_.resize(std::max<std::size_t>(nodes_.size(), backward_root + 1));
    const std::uint32_t last = std::accumulate(name.begin(), name.end(), forward_root, descend);
    if (nodes_[last].name == 0) {
        const std::uint32_t first = std::accumulate(name.rbegin(), name.rend(), backward_root, descend);
        names_.push_back(name);
        nodes_[first].name = nodes_[last].name = static_cast<std::uint32_t>(names_.size());
    }
}

std::optional<std::string_view> NearNames::nearest(std::string_view word, std::size_t max_edits) const {
    if (names_.empty() || word.size() > longest_name) {
        return std::nullopt;
    }
    // A search that may spend every edit at once visits most of the tree. But either the word's first half
    // leaves an edit over, or its second half needs none.
    Search forward(nodes_, forward_root, word);
    Search backward(nodes_, backward_root, std::string(word.rbegin(), word.rend()));
    const std::size_t half = word.size() / 2;
    Search::Best best = forward.within({});
    for (std::size_t edits = 1; best.second == 0 && edits <= std::min(max_edits, word.size() / 3); ++edits) {
        best = std::min(forward.within({edits, edits - 1, half + 1}),
                        backward.within({edits, 0, word.size() - half}));
    }
    return best.second == 0 ? std::nullopt : std::optional(names_[best.second - 1]);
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
        hint = names_containing(word, valid);
    }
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
