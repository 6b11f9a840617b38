#include "base/io/bytes.hpp"
#include "codecs/archive/ciphers.hpp"
#include "codecs/archive/dos_time.hpp"
#include "codecs/archive/mix_index.hpp"

#include "support/catch.hpp"

using namespace formats;
using namespace formats::archive;

TEST_CASE("Blowfish agrees with its published test vectors", "[archive]") {
    const auto decrypt = [](std::string_view key, std::string_view block) {
        return to_hex(blowfish_decrypt(from_hex(key).value(), from_hex(block).value()));
    };
    CHECK(decrypt("0000000000000000", "4ef997456198dd78") == "0000000000000000");
    CHECK(decrypt("0123456789abcdef", "61f9c3802281b096") == "1111111111111111");
}

TEST_CASE("SHA-1 agrees with the examples of its standard", "[archive]") {
    const auto digest = [](std::string_view piece, int times) {
        return to_hex(sha1([&](const AddBytes& add) {
            for (int time = 0; time < times; ++time) {
                add(piece);
            }
        }));
    };
    CHECK(digest("", 1) == "da39a3ee5e6b4b0d3255bfef95601890afd80709");
    CHECK(digest("abc", 1) == "a9993e364706816aba3e25717850c26c9cd0d89d");
    CHECK(digest("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq", 1) ==
          "84983e441c3bd26ebaae4aa1f95129e5e54670f1");
    CHECK(digest(std::string(1000, 'a'), 1000) == "34aa973cd4c4daa4f61eeb2bdbad27316534016f");
}

TEST_CASE("a key block opens to the power that Python's pow gives", "[archive]") {
    // The second half is above the modulus.
    CHECK(to_hex(open_mix_key_block(std::string(40, '\x11') + std::string(40, '\xFF'))) ==
          "bb5185a9f36578d3c0fa58c2a671527a0b35fd7d75392019f047858e65ca4221caeba7da0d254a"
          "c7e999a514f5855487c692056b7a8ddb64");
}

TEST_CASE("names hash to the ids that the games' archives have", "[archive]") {
    CHECK(mix_id("htnk.vxl", MixHash::crc) == 0x77659939);
    CHECK(mix_id("RULES.INI", MixHash::crc) == 0xF025A96C);
    CHECK(mix_id("voxels.vpl", MixHash::crc) == 0xDECF668B);
    CHECK(mix_id("unittem.pal", MixHash::crc) == 0x63DA7359);
    CHECK(mix_id("htnk.vxl", MixHash::classic) == 0xE2F4FEBE);
    CHECK(mix_id("local mix database.dat", MixHash::classic) == 0x54C2D545);
}

TEST_CASE("DOS times are read and written", "[archive]") {
    constexpr std::uint32_t time =
        (22U << 25U) | (11U << 21U) | (5U << 16U) | (23U << 11U) | (29U << 5U) | 19U;
    CHECK(format_dos_time(time) == "2002-11-05 23:29:38");
    CHECK(parse_dos_time("2002-11-05T23:29:38") == time);
    CHECK(parse_dos_time("1980-01-01") == ((1U << 21U) | (1U << 16U)));
    for (const char* bad : {"1979-12-31", "2023-02-29", "2002-11-05 24:00", "2002-11", "today"}) {
        CHECK_FALSE(parse_dos_time(bad));
    }
}
