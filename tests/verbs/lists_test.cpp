#include "base/text.hpp"
#include "support/catch.hpp"
#include "verbs/diff/nearest_pairs.hpp"
#include "verbs/merge/lists.hpp"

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
    CHECK(merge_lines("a\nb\nc\n", "A\nb\nc\n", "a\nB\nc\nd").text == "A\nB\nc\nd");
    const MergedText clash = merge_lines("a\n", "ours\n", "theirs\n");
    CHECK(clash.text == "ours\n");
    CHECK(clash.has_clash);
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
