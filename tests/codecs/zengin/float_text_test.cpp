#include "codecs/zengin/float_text.hpp"
#include "support/support.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <random>

using namespace formats;
using namespace formats::zengin;

namespace {

std::string spelled(float value, FloatStyle style = FloatStyle::general) {
    Sink out;
    write_float(out, value, style);
    return out.take();
}

} // namespace

TEST_CASE("floats are spelled as the engine's C library spells them", "[zengin]") {
    CHECK(spelled(0) == "0");
    CHECK(spelled(-0.0F) == "-0");
    CHECK(spelled(600) == "600");
    CHECK(spelled(0.1F) == "0.100000001");
    CHECK(spelled(0.000244140625F) == "0.000244140625");
    CHECK(spelled(0.0001F) == "9.99999975e-005");
    CHECK(spelled(1e10F) == "1e+010");
    CHECK(spelled(999999936.0F) == "999999936");
    // An exact tie: glibc rounds it to the even 5500.39062.
    CHECK(spelled(5500.390625F) == "5500.39063");
    CHECK(spelled(-5500.390625F) == "-5500.39063");
}

TEST_CASE("the floats of early builds have nine decimals", "[zengin]") {
    CHECK(spelled(54, FloatStyle::fixed) == "54.000000000");
    CHECK(spelled(0, FloatStyle::fixed) == "0.000000000");
    CHECK(spelled(0.0009765625F, FloatStyle::fixed) == "0.000976563");
    CHECK(spelled(6e-10F, FloatStyle::fixed) == "0.000000001");
    CHECK(spelled(6e-11F, FloatStyle::fixed) == "0.000000000");
}

TEST_CASE("every float is read back from its spelling", "[zengin]") {
    std::mt19937 random(7);
    for (int i = 0; i < 20000; ++i) {
        const auto bits = static_cast<std::uint32_t>(random());
        const auto value = std::bit_cast<float>(bits);
        if (!std::isnan(value) && std::bit_cast<std::uint32_t>(leading_float(spelled(value)).value) != bits) {
            FAIL(spelled(value));
        }
    }
    CHECK(std::isnan(leading_float("-1.#IND").value));
    CHECK(leading_float(spelled(-std::numeric_limits<float>::infinity())).value ==
          -std::numeric_limits<float>::infinity());
    CHECK(leading_float(" +1.5,2").value == 1.5F);
}

TEST_CASE("everyday floats have the digits that printf works out", "[zengin]") {
    std::mt19937 random(8);
    const auto first = std::bit_cast<std::uint32_t>(0.000100001F);
    const auto end = std::bit_cast<std::uint32_t>(1e9F);
    for (int i = 0; i < 20000; ++i) {
        const auto value =
            std::bit_cast<float>(static_cast<std::uint32_t>(first + (random() % (end - first))));
        // The next double above makes glibc round a tie up, as the engine's library does.
        std::array<char, 32> printed{};
        std::snprintf(printed.data(), printed.size(), "%.9g", std::nextafter(double{value}, 1e10));
        if (spelled(value) != printed.data()) {
            FAIL(spelled(value) << " for " << printed.data());
        }
    }
    CHECK(spelled(1e9F) == "1e+009");
}

TEST_CASE("decimals are read as strtof reads them", "[zengin]") {
    // Rounded to a double the first two lie midway between two floats; the third truly does.
    std::vector<std::string> texts{
        "1.00000661611557",      "1.00001460313797",     "16777217", "-0", "1.", "1.5e3",
        "0.1234567890123456789", "123456789012345678901"};
    std::mt19937_64 random(9);
    for (int i = 0; i < 20000; ++i) {
        std::string digits = std::to_string(random() >> (random() % 64));
        texts.push_back(digits.insert(1 + (random() % digits.size()), "."));
    }
    for (const std::string& text : texts) {
        const auto read = leading_float(text + " 7");
        const float expected = std::strtof(text.c_str(), nullptr);
        if (std::bit_cast<std::uint32_t>(read.value) != std::bit_cast<std::uint32_t>(expected) ||
            read.length != text.size()) {
            FAIL(text);
        }
    }
    CHECK(leading_float("1.5,2").length == 3);
}
