#include "base/io/bytes.hpp"
#include "base/text/text.hpp"
#include "codecs/archive/mix_database.hpp"
#include "codecs/archive/mix_pack.hpp"
#include "games/cnc/mix/mix_archive.hpp"
#include "workspace/workspace.hpp"

#include "games/cnc/mix_builder.hpp"

#include <algorithm>

using namespace formats;
using namespace testing;
using archive::MixHash;
using cnc::MixArchive;
using Names = std::vector<std::string>;

namespace {

const std::string vxl_member = std::string("Voxel Animation") + std::string(40, '\0');

/// One frame of one section: 24 + 16 + 48 bytes.
const std::string motion =
    std::string(16, 'x') + from_hex("0100000001000000").value() + std::string(64, '\0');

/// A MIX written into a folder of its own, and opened.
struct Opened {
    explicit Opened(std::string_view bytes, const NamedBytes& beside = {})
        : mix(workspace, open_file(folder.write("expand01.mix", bytes))) {
        for (const auto& [name, content] : beside) {
            folder.write(name, content);
        }
    }

    [[nodiscard]] Names names() const {
        Names sorted;
        for (const Member& member : mix.members()) {
            sorted.push_back(member.name);
        }
        std::ranges::sort(sorted);
        return sorted;
    }

    [[nodiscard]] std::string read(std::string_view name) const {
        const RandomAccessPtr member = mix.open(mix.find(name).value(), std::string(name));
        return member->read(0, member->size(), "content");
    }

    TempFolder folder;
    Workspace workspace{Registry{}};
    MixArchive mix;
};

std::string packed(const NamedBytes& files, const archive::MixPackOptions& options = {}) {
    std::vector<PackItem> items;
    for (const auto& [name, bytes] : files) {
        items.push_back({name, open_memory(make_source(name, bytes))});
    }
    Sink out;
    archive::pack_mix(items, options, out);
    return out.take();
}

std::vector<Finding> findings_in(std::string_view name, std::string_view bytes) {
    const TempFolder folder;
    return validate({folder.write(name, bytes)});
}

} // namespace

TEST_CASE("an encrypted index is read", "[archive]") {
    // The directory was encrypted with Python's cryptography package.
    const std::string header =
        from_hex("00000200").value() + std::string(40, '\x11') + std::string(40, '\xFF');
    const Opened opened(header + from_hex("77a7bcf3cd1fb701b68a1c14ac20b0679dea8b054775bc8b").value() +
                        "Hello");
    CHECK(opened.names() == Names{"rules.ini"});
    CHECK(opened.read("RULES.INI") == "Hello");
}

TEST_CASE("members of unknown name get stand-ins, with an extension by content", "[archive]") {
    const Opened opened(
        plain_mix({{"htnk.vxl", vxl_member}, {"q.hva", motion}, {"q.mix", plain_mix({{"a", "b"}})}}));
    const auto name_of = [&](std::string_view name) {
        return opened.mix.members()[opened.mix.find(name).value()].name;
    };
    CHECK(name_of("htnk.vxl") == "id-77659939.vxl");
    CHECK(name_of("q.hva").ends_with(".hva"));
    CHECK(name_of("q.mix").ends_with(".mix"));
    CHECK_FALSE(opened.mix.members().front().is_name_known);
    CHECK(opened.read("id-77659939.vxl") == vxl_member);
}

TEST_CASE("names are recovered from the INI files inside and around an archive", "[archive]") {
    const std::string rules = "[OX]\r\nImage=BULL ; not COW\r\n[GATOWR]\r\nTurretAnim=TOWRTUR2\r\n";
    NamedBytes members{{"bull.vxl", vxl_member},
                       {"bulltur.hva", motion},
                       {"bulltur3.vxl", vxl_member},
                       {"towrbarl.vxl", vxl_member},
                       {"gttowr.shp", "shape"}};
    Names expected{"bull.vxl", "bulltur.hva", "bulltur3.vxl", "gttowr.shp", "towrbarl.vxl"};

    CHECK(Opened(plain_mix(members), {{"Rules.INI", rules}}).names() == expected);
    CHECK(Opened(plain_mix(members), {{"INI/anything.ini", rules}}).names() == expected);
    const std::string game = plain_mix({{"local.mix", plain_mix({{"rules.ini", rules}})}});
    CHECK(Opened(plain_mix(members), {{"tibsun.mix", game}, {"broken.mix", "?"}}).names() == expected);

    members.emplace_back("rules.ini", rules);
    expected.insert(expected.end() - 1, "rules.ini");
    CHECK(Opened(plain_mix(members)).names() == expected);
}

TEST_CASE("a map pack's members are named after it", "[archive]") {
    CHECK(Opened(plain_mix({{"expand01.map", ""}})).names() == Names{"expand01.map"});
}

TEST_CASE("a guessed name that the content contradicts is not taken", "[archive]") {
    const Opened opened(plain_mix({{"bull.shp", vxl_member}}), {{"rules.ini", "[BULL]\n"}});
    CHECK_FALSE(opened.mix.members().front().is_name_known);
}

TEST_CASE("a name database that is cut short gives the names that it has", "[archive]") {
    std::string database = archive::write_mix_database({{"one.bin", "absent.bin", "two.bin"}, MixHash::crc});
    database.resize(database.size() - 4);
    const Opened opened(
        plain_mix({{"one.bin", "1"}, {"two.bin", "2"}, {"local mix database.dat", database}}));
    CHECK(std::ranges::count(opened.names(), "one.bin") == 1);
    CHECK(std::ranges::count(opened.mix.members(), false, &Member::is_name_known) == 1);
}

TEST_CASE("a damaged entry leaves the others readable", "[archive]") {
    const Opened opened(
        described_mix("entry b.txt at 0 size 2\nentry a.txt at 4294967295 size 9\nbody Hi\n"));
    CHECK(opened.read("b.txt") == "Hi");
    CHECK_THROWS_WITH(opened.read("a.txt"), has("a.txt") && has("the archive has only 36"));
}

TEST_CASE("of two entries with one id, the one that the game reads is used", "[archive]") {
    const Opened opened(described_mix("entry a.txt at 0 size 1\nentry a.txt at 1 size 1\nbody 12\n"));
    CHECK(opened.read("a.txt") == "2");
    CHECK_THAT(opened.mix.members()[0].damage, has("same id"));
}

TEST_CASE("an archive that is cut short gives one finding", "[archive]") {
    std::string bytes =
        packed({{"a.txt", std::string(50, 'a')}, {"b.txt", std::string(50, 'b')}}, {.checksum = true});
    bytes.resize(bytes.size() - 90);
    const auto findings = findings_in("ecache01.mix", bytes);
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].check == "damaged-member");
}

TEST_CASE("size and checksum are errors only where the game checks them", "[archive]") {
    const std::string bytes = described_mix("entry a.txt at 0 size 5\nbody Hello\nchecksum-of Howdy\n");
    CHECK(findings_in("ECACHE07.MIX", bytes).at(0).severity == Severity::error);
    CHECK(findings_in("expand07.mix", bytes).at(0).severity == Severity::warning);
    const std::string small = described_mix("entry a.txt at 0 size 5\nbody Hello\nbody-size 2\n");
    CHECK(findings_in("expand07.mix", small).at(0).severity == Severity::note);
}

TEST_CASE("a header that the file has no room for is malformed", "[archive]") {
    CHECK_THAT(findings_in("a.mix", "Not an archive at all").at(0).message, has("MIX index"));
    CHECK_THAT(findings_in("a.mix", "\xFF\xFF....").at(0).message, has("at most 32767"));
    CHECK(findings_in("a.mix", "").at(0).check == "malformed-file");
}

TEST_CASE("no prefix of a MIX crashes a verb", "[archive]") {
    const TempFolder folder;
    check_prefixes(folder.write(
        "a.mix", packed({{"a.txt", "A"}, {"in.mix", plain_mix({{"b", "B"}})}}, {.checksum = true})));
}

TEST_CASE("packed files come back by name, and pass every check", "[archive]") {
    const MixHash hash = GENERATE(MixHash::crc, MixHash::classic);
    const bool checksum = GENERATE(false, true);
    const std::string bytes =
        packed({{"units/Bull.txt", "bull"}, {"empty.txt", ""}, {"bär.txt", "bear"}, {"id-00000007.bin", "7"}},
               {hash, checksum});
    const Opened opened(bytes);
    CHECK(opened.names() ==
          Names{"Bull.txt", "bär.txt", "empty.txt", "id-00000007", "local mix database.dat"});
    CHECK(opened.read("BULL.TXT") == "bull");
    CHECK(opened.read("bär.txt") == "bear");
    CHECK(opened.mix.find_id(archive::mix_id("bull.txt", hash)));
    CHECK(opened.mix.index().flags.has_value() == (hash == MixHash::crc || checksum));
    CHECK(findings_in("ecache01.mix", bytes).empty());
}

TEST_CASE("a name database is kept while it is complete, with its hash and its folders", "[archive]") {
    const std::string database =
        archive::write_mix_database({{"gone.txt", "taunts\\a.wav"}, MixHash::classic});
    NamedBytes files{{"taunts/a.wav", "A"}, {"local mix database.dat", database}};
    const Opened kept(packed(files));
    CHECK(kept.read("local mix database.dat") == database);
    CHECK(kept.mix.find_id(archive::mix_id("taunts\\a.wav", MixHash::classic)));

    files.emplace_back("new.txt", "N");
    CHECK(Opened(packed(files)).names() == Names{"local mix database.dat", "new.txt", "taunts/a.wav"});
}

TEST_CASE("files that a MIX cannot hold are refused", "[archive]") {
    CHECK_THROWS_WITH(packed({{"a/tank.vxl", ""}, {"b/TANK.VXL", ""}}),
                      has("a/tank.vxl") && has("b/TANK.VXL"));
    CHECK_THROWS_WITH(packed({{"танк.vxl", ""}}), has("танк.vxl") && has("rename"));
}

TEST_CASE("dump lists a MIX, and a member of a nested one is a path", "[archive]") {
    const TempFolder folder;
    const std::string inner = plain_mix({{"htnk.vxl", vxl_member}, {"rules.ini", "[A]\n"}});
    const std::string path = folder.write("TIBSUN.MIX", plain_mix({{"local.mix", inner}}));
    const std::string json = run_ok({"dump", path + "/LOCAL.MIX", "--format", "json"});
    check_schema(json, "dump-mix");
    CHECK(trim(jq(json, "[.entries[] | [.name, .size]] | tojson")) == R"("[[\"rules.ini\",4],[null,55]]")");
    CHECK_THAT(run_ok({"dump", path + "/local.mix", "--id", "*.ini"}),
               has("rules.ini") && !has("id-77659939"));
}
