#include "base/io/bytes.hpp"
#include "base/text/text.hpp"
#include "codecs/archive/vdf_pack.hpp"

#include "support/support.hpp"
#include "verbs/registry.hpp"

using namespace formats;
using namespace testing;
using archive::VdfArchive;
using Files = std::vector<std::pair<std::string, std::string>>;

namespace {

constexpr std::size_t catalogue = 296;
constexpr std::size_t entry_size = 80;

std::string packed(const Files& files, const archive::VdfHeader& header = {}) {
    std::vector<PackItem> items;
    for (const auto& [name, bytes] : files) {
        items.push_back({name, open_memory(make_source(name, bytes))});
    }
    Sink out;
    archive::pack_vdf(items, header, out);
    return out.take();
}

VdfArchive opened(const std::string& bytes) {
    return VdfArchive(open_memory(make_source("a.vdf", bytes)));
}

std::string content(const VdfArchive& vdf, std::string_view name) {
    const RandomAccessPtr member = vdf.open(vdf.find(name).value(), std::string(name));
    return member->read(0, member->size(), "content");
}

std::string with_word(std::string bytes, std::size_t offset, std::uint32_t word) {
    std::memcpy(bytes.data() + offset, &word, sizeof word);
    return bytes;
}

std::string entry(std::string name, const std::array<std::uint32_t, 4>& words) {
    name.resize(64, ' ');
    Sink out;
    out.write(name);
    store<std::array<std::uint32_t, 4>>(out, words);
    return out.take();
}

} // namespace

TEST_CASE("a packed volume has the layout that the game reads", "[archive]") {
    const std::string bytes =
        packed({{"b.txt", "B"}, {"Dir/a.txt", "AA"}}, {.comment = "Hi", .timestamp = 7});
    // Three entries end at 296 + 3 * 80 = 536.
    CHECK(bytes == "Hi" + std::string(254, '\x1A') + "PSVDSC_V2.00\n\r\n\r" +
                       from_hex("030000000200000007000000030000002801000050000000").value() +
                       entry("DIR", {2, 0, 0x80000000, 0}) + entry("B.TXT", {536, 1, 0x40000000, 0x20}) +
                       entry("A.TXT", {537, 2, 0x40000000, 0x20}) + "BAA");
}

TEST_CASE("packed files come back by path and by bare name", "[archive]") {
    const bool compress = GENERATE(false, true);
    const std::string large(600'000, 'x');
    const std::string bytes = packed({{"_work/data/Worlds/keep.zen", large},
                                      {"_work/data/Sound/tür.ogg", "OggS sound"},
                                      {"_work/empty.txt", ""}},
                                     {.comment = "Grüße", .is_compressed = compress});
    const VdfArchive vdf = opened(bytes);
    CHECK(vdf.header().comment == "Grüße");
    CHECK(vdf.folder_count() == 4);
    CHECK(content(vdf, "_WORK\\DATA\\WORLDS\\KEEP.ZEN") == large);
    CHECK(content(vdf, "tür.ogg") == "OggS sound");
    CHECK(content(vdf, "_work/empty.txt").empty());
    CHECK_FALSE(vdf.find("worlds/keep.zen"));
    CHECK((bytes.size() < large.size()) == compress);
    CHECK(bytes.find("OggS sound") != std::string::npos);
}

TEST_CASE("sound in a compressed volume is read whether it is packed or not", "[archive]") {
    const std::string plain = packed({{"hello.wav", "RIFF speech"}}, {.is_compressed = true});
    CHECK(plain.substr(catalogue + entry_size) == "RIFF speech");

    std::string squeezed = packed({{"hello.txt", "RIFF speech"}}, {.is_compressed = true});
    squeezed.replace(catalogue, 9, "HELLO.WAV");
    for (const std::string& bytes : {plain, squeezed}) {
        const TempFolder folder;
        CHECK(content(opened(bytes), "hello.wav") == "RIFF speech");
        CHECK(validate({folder.write("speech.mod", bytes)}).empty());
    }
}

TEST_CASE("a volume's comment may be Russian or Polish", "[archive]") {
    CHECK(packed({}, {.comment = "Мод"}).starts_with("\xCC\xEE\xE4\x1A"));
    for (const std::string comment : {"Мод для Готики", "Złote Wrota"}) {
        CHECK(opened(packed({}, {.comment = comment})).header().comment == comment);
    }
}

TEST_CASE("files that a volume cannot hold are refused", "[archive]") {
    CHECK_THROWS_WITH(packed({{"a.txt", ""}, {"A.TXT", ""}}), has("same path"));
    CHECK_THROWS_WITH(packed({{std::string(64, 'a'), ""}}), has("at most 63"));
    CHECK_THROWS_WITH(packed({{"мир.zen", ""}}), has("cannot hold the name"));
    CHECK_THROWS_WITH(packed({}, {.comment = std::string(257, 'a')}), has("at most 256"));
}

TEST_CASE("a catalogue that cannot be right is refused", "[archive]") {
    const std::string bytes = packed({{"a/b/c.txt", "C"}});
    const std::size_t second_offset = catalogue + entry_size + 64;
    CHECK_THROWS_WITH(opened(with_word(bytes, second_offset, 1)), has("in itself"));
    CHECK_THROWS_WITH(opened(with_word(bytes, second_offset, 9)), has("only 3"));
    CHECK_THROWS_WITH(opened(with_word(bytes, 272, 0xFFFFFFFF)), has("VDF catalogue"));
    CHECK_THROWS_WITH(opened(with_word(bytes, 256, 0)), has("signature"));
}

TEST_CASE("an empty folder may have the start of the next one", "[archive]") {
    constexpr std::uint32_t folder = 0x80000000;
    constexpr std::uint32_t last = 0x40000000;
    // As ZenKit writes A/, B/C/, D/E.TXT and F/. Six entries end at 296 + 6 * 80 = 776.
    const VdfArchive vdf =
        opened(with_word(packed({}), 272, 6) + entry("A", {4, 0, folder, 0}) + entry("B", {4, 0, folder, 0}) +
               entry("D", {5, 0, folder, 0}) + entry("F", {6, 0, folder | last, 0}) +
               entry("C", {5, 0, folder | last, 0}) + entry("E.TXT", {776, 1, last, 0}) + "E");
    CHECK(vdf.folder_count() == 5);
    CHECK(vdf.members().size() == 1);
    CHECK(content(vdf, "D/E.TXT") == "E");
}

TEST_CASE("a damaged member is reported and the others are read", "[archive]") {
    const bool compress = GENERATE(false, true);
    std::string bytes = packed({{"a.txt", "first"}, {"b.txt", "second"}}, {.is_compressed = compress});
    bytes.pop_back();
    CHECK(content(opened(bytes), "a.txt") == "first");
    CHECK_THROWS_WITH(content(opened(bytes), "b.txt"), has("b.txt"));

    const TempFolder folder;
    const auto findings = validate({folder.write("a.mod", bytes)});
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].check == "damaged-member");
    CHECK_THAT(findings[0].message, has("B.TXT"));
}

TEST_CASE("packed data that claims too much is refused before it is unpacked", "[archive]") {
    constexpr std::size_t data = catalogue + entry_size;
    std::string bytes = packed({{"a.txt", "text"}}, {.is_compressed = true});
    for (const std::size_t size_field : {catalogue + 68, data, data + 12}) {
        bytes = with_word(bytes, size_field, 1'000'000'000);
    }
    CHECK_THROWS_WITH(content(opened(bytes), "a.txt"), has("cannot hold"));
}

TEST_CASE("no prefix of a volume crashes a verb", "[archive]") {
    const TempFolder folder;
    check_prefixes(folder.write("a.vdf", packed({{"d/a.txt", "text"}}, {.is_compressed = true})));
}

TEST_CASE("other programs' .vdf and .mod files are passed over", "[archive]") {
    const TempFolder folder;
    folder.write("steam.vdf", "\"AppBuild\"\n{\n}\n");
    folder.write("go.mod", "module example\n");
    folder.write("real.mod", packed({{"a.txt", "A"}}));
    CHECK(validate({folder.path()}).empty());
}

TEST_CASE("dump lists a volume", "[archive]") {
    const TempFolder folder;
    const std::string path = folder.write("a.mod", packed({{"d/a.txt", "text"}}, {.comment = "My mod"}));
    const std::string json = run_ok({"dump", path, "--format", "json"});
    check_schema(json, "dump-vdf");
    CHECK_THAT(jq(json, R"jq(.entries[] | "\(.name) \(.size)")jq"), has("D/A.TXT 4"));
    CHECK_THAT(run_ok({"dump", path}), has("My mod") && has("1 file in 1 folder"));
}

TEST_CASE("two members with one bare name get a warning when they are packed", "[archive]") {
    const TempFolder folder;
    const auto warnings = [&](std::string_view files) {
        const TempFolder members;
        members.write_files(files);
        return run({"archive", "pack", folder.path(std::to_string(files.size()) + ".mod"), members.path()})
            .err;
    };
    CHECK_THAT(warnings("--- NEW/WALL.TGA\na\n--- OLD/WALL.TGA\nb\n"), has("warning:"));
    CHECK_THAT(warnings("--- NEW/WALL.TGA\na\n--- OLD/WALL_OLD.TGA\nb\n"), !has("warning:"));
}
