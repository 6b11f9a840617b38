#include "base/text/text.hpp"
#include "support/catch.hpp"
#include "verbs/diff/nearest_pairs.hpp"
#include "verbs/merge/lines.hpp"
#include "verbs/merge/lists.hpp"
#include "verbs/merge/parts.hpp"

#include <algorithm>
#include <random>

using namespace formats;

namespace {

std::vector<std::string> items(std::string_view text) {
    const std::vector<std::string_view> words = split_words(text);
    return {words.begin(), words.end()};
}

std::string merged(std::string_view base, std::string_view ours, std::string_view theirs) {
    const auto result = merge_items(items(base), items(ours), items(theirs));
    return result ? join(*result, " ") : "conflict";
}

} // namespace

TEST_CASE("lists merge item by item", "[merge]") {
    CHECK(merged("a b", "a b x", "a b y") == "a b x y");
    CHECK(merged("a b", "a b x", "a b x y") == "a b x y");
    CHECK(merged("a b c", "a c", "a b y c") == "a y c");
    CHECK(merged("a b c", "x a b c", "a b c x") == "x a b c");
    CHECK(merged("a b c", "c a b", "a b c y") == "c a b y");
    CHECK(merged("a b c", "a b c x", "b a c") == "b a c x");
    CHECK(merged("a b c", "b c", "b c a") == "b c");
    CHECK(merged("a a b", "a a b x", "a b") == "a b x");
    CHECK(merged("a b c", "b a c", "a c b") == "conflict");
}

TEST_CASE("lines merge where the sides changed different ones", "[merge]") {
    CHECK(replace_ranges("A\nb\nc\n",
                         their_line_changes("a\nb\nc\n", "A\nb\nc\n", "a\nB\nc\nd").replacements) ==
          "A\nB\nc\nd");
    CHECK(their_line_changes("a\n", "ours\n", "theirs\n").replacements.empty());
}

TEST_CASE("parts merge unless both sides may have changed the same one", "[merge]") {
    const auto parts = [](std::string_view base, std::string_view ours, std::string_view theirs) {
        const auto result = merge_parts(items(base), items(ours), items(theirs));
        return result ? join(*result, " ") : "conflict";
    };
    CHECK(parts("a b c", "A b c", "a B c") == "A B c");
    CHECK(parts("a b", "b a x", "a y b") == "b a x y");
    CHECK(parts("a b", "a b x", "a b x") == "a b x");
    CHECK(parts("a a b", "a a", "a b") == "a");
    CHECK(parts("a b c", "A b c", "A b") == "A b");
    CHECK(parts("a b", "A b", "X b") == "conflict");
    CHECK(parts("a b", "b", "X b") == "conflict");
    CHECK(parts("a b", "A b", "b") == "conflict");
}

TEST_CASE("a row that moved by most of its spacing is not shuffled", "[diff]") {
    const std::vector<Vec3> before{{0, 0, 0},   {100, 0, 0}, {200, 0, 0},
                                   {300, 0, 0}, {400, 0, 0}, {0, 0, 900}};
    // In another order, without the third, and with the last nudged its own way.
    const std::vector<Vec3> after{{0, 5, 900}, {480, 0, 0}, {380, 0, 0}, {180, 0, 0}, {80, 0, 0}};
    std::vector<IndexPair> pairs = pairs_after_move(before, after, 500);
    std::ranges::sort(pairs);
    CHECK(pairs == std::vector<IndexPair>{{0, 4}, {1, 3}, {3, 2}, {4, 1}, {5, 0}});
}

TEST_CASE("each of many nudged points finds its own twin", "[diff]") {
    std::mt19937 random(3);
    const auto jitter = [&] { return static_cast<double>(random() % 41) - 20; };
    std::vector<Vec3> before;
    std::vector<Vec3> after;
    for (int x = 0; x < 100; ++x) {
        for (int z = 0; z < 100; ++z) {
            before.push_back({x * 100.0, 0, z * 100.0});
            after.push_back({x * 100.0 + jitter(), 0, z * 100.0 + jitter()});
        }
    }
    std::ranges::reverse(after);
    const std::vector<IndexPair> pairs = nearest_pairs(before, after, 500);
    CHECK(pairs.size() == 10'000);
    CHECK(
        std::ranges::all_of(pairs, [](const IndexPair& pair) { return pair.first + pair.second == 9'999; }));
    CHECK(nearest_pairs({{0, 0, 0}}, {{501, 0, 0}}, 500).empty());
}
