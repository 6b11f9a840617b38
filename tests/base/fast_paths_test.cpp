// Each quick routine against the plain one that it stands in for.
#include "base/io/file_buffer.hpp"
#include "base/io/files.hpp"
#include "base/io/write_behind.hpp"
#include "base/json/writer.hpp"
#include "base/text/byte_scan.hpp"
#include "base/text/near_names.hpp"
#include "base/text/text.hpp"
#include "base/text/utf8.hpp"
#include "support/support.hpp"

#include <algorithm>
#include <random>
#include <tuple>

using namespace formats;
using namespace testing;

namespace {

std::string drawn_from(std::string_view letters, std::size_t length, std::mt19937& random) {
    std::string text(length, ' ');
    std::ranges::generate(text, [&] { return letters[random() % letters.size()]; });
    return text;
}

/// The textbook recurrence for edits and swaps of neighbours.
std::size_t textbook_distance(const std::string& a, const std::string& b) {
    std::vector table(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            std::size_t& cell = table[i][j] = i + j;
            if (i > 0 && j > 0) {
                const std::size_t replaced = table[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
                cell = std::min({table[i - 1][j] + 1, table[i][j - 1] + 1, replaced});
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cell = std::min(cell, table[i - 2][j - 2] + 1);
            }
        }
    }
    return table[a.size()][b.size()];
}

} // namespace

TEST_CASE("scanning finds and counts bytes at every length and alignment", "[base]") {
    std::mt19937 random(1);
    for (std::size_t length = 0; length < 300; ++length) {
        const std::string text = drawn_from("abcdefghijklmnopqrstuvwxy\xFF\n", length, random);
        const std::size_t end = random() % (length + 1);
        const std::size_t start = random() % (end + 1);
        REQUIRE(find_byte(text, start, end, '\n') == std::min(text.find('\n', start), end));
        REQUIRE(count_byte(text, '\xFF') == static_cast<std::size_t>(std::ranges::count(text, '\xFF')));
    }
    CHECK(count_byte(std::string(1000, '\n'), '\n') == 1000);
}

TEST_CASE("one odd byte is seen wherever it is in a text", "[base]") {
    for (std::size_t length = 1; length < 40; ++length) {
        const std::string plain(length, 'a');
        REQUIRE((same_bytes(plain, std::string(plain)) && is_ascii(plain)));
        REQUIRE(AnyCase{}(plain) == AnyCase{}(to_upper(plain)));
        for (std::size_t place = 0; place < length; ++place) {
            std::string odd = plain;
            odd[place] = '\x80';
            REQUIRE((!same_bytes(plain, odd) && !equal_any_case(plain, odd) && !is_ascii(odd)));
        }
    }
}

TEST_CASE("JSON escapes each byte that needs it, wherever it is", "[base]") {
    const auto in_json = [](const std::string& text) {
        Sink out;
        JsonWriter(out).string(text);
        return out.take();
    };
    for (int byte = 0; byte < 256; ++byte) {
        const bool is_plain = byte >= 0x20 && byte < 0x7F && byte != '"' && byte != '\\';
        for (const std::size_t length : {1, 3, 4, 7, 8, 9, 17}) {
            for (std::size_t place = 0; place < length; ++place) {
                std::string text(length, 'a');
                text[place] = static_cast<char>(byte);
                REQUIRE((in_json(text) == '"' + text + '"') == is_plain);
            }
        }
    }
}

TEST_CASE("the line index agrees with counting from the start", "[base]") {
    std::mt19937 random(2);
    // Lines of no length, and of less, exactly as much and more than one of its blocks.
    for (const std::size_t longest : {1, 40, 511, 1500}) {
        std::vector<std::string> lines;
        std::ranges::generate_n(std::back_inserter(lines), 12, [&] {
            return drawn_from("abc", longest == 511 ? longest : random() % longest, random);
        });
        const LineIndex index(make_source("text", join(lines, "\n")));
        std::size_t offset = 0;
        for (std::uint32_t number = 1; number <= lines.size(); ++number) {
            REQUIRE(index.line(number) == lines[number - 1]);
            for (std::uint32_t column = 1; column <= lines[number - 1].size() + 1; ++column) {
                const Place place = index.place(offset++);
                REQUIRE((place.line == number && place.column == column));
            }
        }
        CHECK(index.line(13).empty());
    }
}

TEST_CASE("the nearest name is the one that trying them all finds", "[base]") {
    std::mt19937 random(3);
    std::vector<std::string> names;
    std::ranges::generate_n(std::back_inserter(names), 120,
                            [&] { return drawn_from("abcdA", 1 + (random() % 9), random); });
    const NearNames near(names);
    for (int round = 0; round < 200; ++round) {
        // Every other word is a name with two letters swapped and one added.
        std::string word = drawn_from("abcdB", random() % 10, random);
        if (const std::string& name = names[round / 2]; round % 2 == 0 && name.size() > 1) {
            word = name;
            const std::size_t place = random() % (word.size() - 1);
            std::swap(word[place], word[place + 1]);
            word.insert(random() % (word.size() + 1), "e");
        }
        const auto rank = [&](const std::string& name) {
            return std::pair(textbook_distance(to_lower(word), to_lower(name)), name.size());
        };
        const std::string& best = *std::ranges::min_element(names, {}, rank);
        const std::size_t distance = rank(best).first;
        CAPTURE(word, best);
        REQUIRE(edit_distance(word, best, 2) == std::min<std::size_t>(distance, 3));
        const bool is_near = distance <= std::min<std::size_t>(2, word.size() / 3);
        REQUIRE(near.nearest(word).value_or("") == (is_near ? best : ""));
    }
    const std::vector<std::string> longest{std::string(95, 'a')};
    CHECK(NearNames(longest).nearest(std::string(94, 'a')) == longest[0]);
    CHECK(!NearNames(longest).nearest(std::string(500, 'a')));
}

TEST_CASE("a file of many megabytes is read whole, with padding", "[base]") {
    std::mt19937 random(4);
    const std::string piece = drawn_from("abcdef", 4099, random);
    Sink bytes;
    while (bytes.size() < (std::size_t{9} << 20)) {
        bytes.write(piece);
    }
    const TempFolder folder;
    const std::string written = bytes.take();
    const Source source = read_file(folder.write("large", written));
    CHECK((source.bytes == written && written.ends_with(piece)));
    CHECK(is_padded(source));
    CHECK(!is_padded(make_source("memory", "{}")));
}

TEST_CASE("writing behind keeps the order, and passes a failure on", "[base]") {
    const auto write_through = [](const Sink::Drain& drain) {
        WriteBehind writer(drain);
        std::string all;
        for (std::size_t piece = 0; piece < 100; ++piece) {
            const std::string bytes(piece == 70 ? 3000000 : 100000, static_cast<char>(piece));
            writer.write(bytes);
            all += bytes;
        }
        writer.finish();
        return all;
    };
    std::string drained;
    const std::string written = write_through([&](std::string_view bytes) { drained += bytes; });
    CHECK((drained == written));

    for (const char full_at : {'\x01', '\x20', '\x63'}) {
        const auto fail = [&](std::string_view bytes) {
            if (bytes.find(full_at) != std::string_view::npos) {
                throw Error("the disk is full");
            }
        };
        CHECK_THROWS_AS(write_through(fail), Error);
    }
}
