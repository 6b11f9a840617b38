#include "base/text/text.hpp"
#include "codecs/zengin/archives.hpp"
#include "games/gothic/world.hpp"

#include <formats/zengin.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

using namespace formats;
using namespace testing;
using namespace testing::zen;
using Lines = std::vector<std::string>;

namespace {

/// Calls `use` with the path and the expected values of each archive of the corpus.
void for_each_archive(const std::function<void(const std::string&, const JsonValue&)>& use) {
    const auto root = corpus("zengin");
    if (!root) {
        return;
    }
    const JsonDocument table(make_source("expected.json", read_bytes(*root + "/expected.json")));
    std::size_t count = 0;
    for (const auto& [name, expected] : table.root().at("files").members()) {
        if (expected.find("header_objects")) {
            INFO(name);
            use(fmt::format("{}/{}", *root, name), expected);
            ++count;
        }
    }
    CHECK(count == 125);
}

void check_movers(const std::vector<JsonValue>& expected, const std::vector<JsonValue>& found) {
    REQUIRE(found.size() == expected.size());
    const auto numbers = [](const std::optional<JsonValue>& keyframes) {
        std::vector<float> all;
        for (const JsonValue& frame : keyframes ? keyframes->items() : std::vector<JsonValue>{}) {
            for (const JsonValue& number : frame.items(7)) {
                all.push_back(number.exact());
            }
        }
        return all;
    };
    for (std::size_t i = 0; i < expected.size(); ++i) {
        const JsonValue fields = found[i].at("fields");
        CHECK(found[i].at("name").string() == expected[i].at("vobName").string());
        CHECK(numbers(found[i].at("keyframes")) == numbers(expected[i].find("keyframes")));
        CHECK(fields.at("triggerTarget").string() == expected[i].at("triggerTarget").string());
        for (const std::string_view key : {"stayOpenTimeSec", "moveSpeed"}) {
            if (const auto value = expected[i].find(key)) {
                CHECK(fields.at(key).exact() == value->exact());
            }
        }
    }
}

/// The changes that a re-encoding made without naming the field among its losses.
Lines unreported(const Lines& all, const std::string& losses) {
    Lines rest;
    for (const std::string& change : all) {
        if (losses.find(in_quotes(change.substr(change.rfind(' ') + 1))) == std::string::npos) {
            rest.push_back(change);
        }
    }
    return rest;
}

std::optional<std::string> dragon_island() {
    const auto root = corpus("zengin");
    return root ? std::optional(read_bytes(*root + "/gothic-viewer/DRAGONISLAND.ZEN")) : std::nullopt;
}

} // namespace

TEST_CASE("every ZenGin archive of the corpus comes back byte for byte", "[corpus][zengin]") {
    for_each_archive([](const std::string& path, const JsonValue& /*expected*/) { check_round_trip(path); });
}

TEST_CASE("dump agrees with the corpus's table of ZenGin archives", "[corpus][zengin]") {
    for_each_archive([](const std::string& path, const JsonValue& expected) {
        const JsonDocument document = run({"dump", path, "--format", "json"}).json();
        const JsonValue dump = document.root();
        CHECK(dump.at("encoding").string() == expected.at("encoding").string());
        CHECK(dump.at("save_game").boolean() == expected.at("save_game").boolean());
        for (const std::string_view key : {"header_objects", "defined_objects", "vob_count",
                                           "tree_references", "mesh_and_bsp_bytes", "waypoints", "ways"}) {
            if (const auto number = expected.find(key)) {
                INFO(key);
                CHECK(dump.at(key).number() == number->number());
            }
        }
        if (const auto classes = expected.find("vobs_by_class")) {
            CHECK(dump.at("vobs_by_class").members().size() == classes->members().size());
            for (const auto& [name, count] : classes->members()) {
                CHECK(dump.at("vobs_by_class").at(name).number() == count.number());
            }
        }
        for (const auto& [key, kind] :
             {std::pair{"ou_blocks", "zCCSBlock"}, std::pair{"materials", "zCMaterial"}}) {
            if (const auto number = expected.find(key)) {
                CHECK(dump.at("other_records").at(kind).number() == number->number());
            }
        }
        const auto movers = expected.find("movers");
        check_movers(movers ? movers->items() : std::vector<JsonValue>{}, dump.at("movers").items());
    });
}

TEST_CASE("the class layouts account for every byte of a BINARY save", "[corpus][zengin]") {
    if (const auto root = corpus("zengin")) {
        check_consistent(read_bytes(*root + "/zenkit/G2/SaveFast/OLDWORLD.SAV"));
    }
}

TEST_CASE("each corpus world goes to the other encodings and back with only the reported losses",
          "[corpus][zengin]") {
    for_each_archive([](const std::string& path, const JsonValue& expected) {
        if (!expected.find("vob_count")) {
            return;
        }
        const std::string original = read_bytes(path);
        const std::string own = to_lower(expected.at("encoding").string());
        const std::string home = own == "bin_safe" ? "binsafe" : own;
        for (const std::string& encoding : encodings) {
            if (encoding == home) {
                continue;
            }
            INFO(encoding);
            const Result there = reencoded(original, encoding);
            const Result back = reencoded(there.out, home);
            INFO(there.err << back.err);
            REQUIRE(back.status == 0);
            CHECK(unreported(changes(original, back.out), there.err + back.err).empty());
        }
    });
}

TEST_CASE("the corpus's subtitles convert between their encodings and CSV", "[corpus][zengin]") {
    const auto root = corpus("zengin");
    if (!root) {
        return;
    }
    const TempFolder folder;
    run_ok({"convert", *root + "/ou-polish-cp1250/OU.CSL", folder.path("polish.bin")});
    CHECK((folder.read("polish.bin") == read_bytes(*root + "/ou-polish-cp1250/OU.BIN")));

    const auto without_date = [](std::string bytes) {
        const std::size_t start = bytes.find("\ndate ");
        return bytes.erase(start, bytes.find('\n', start + 1) - start);
    };
    run_ok({"convert", *root + "/ou-german-cp1252/OU.CSL", folder.path("german.bin")});
    CHECK((without_date(folder.read("german.bin")) ==
           without_date(read_bytes(*root + "/ou-german-cp1252/OU.BIN"))));

    for (const std::string& path : files_below(*root, "bin")) {
        INFO(path);
        run_ok({"convert", path, folder.path("ou.csv")});
        run_ok({"convert", folder.path("ou.csv"), folder.path("ou.bin")});
        CHECK((folder.read("ou.bin") == read_bytes(path)));
    }
}

TEST_CASE("one VOB more in DRAGONISLAND is one change, and another encoding none", "[corpus][zengin]") {
    if (const auto world = dragon_island()) {
        const std::string more = through_jq(*world, R"(.objects[0].objects.VobTree.children[0].children |=
            [{class: "zCVobSpot", fields: {vobName: "FP_NEW"}}] + .)")
                                     .out;
        check_consistent(more);
        CHECK(changes(*world, more) == Lines{"add FP_NEW"});
        CHECK(changes(*world, reencoded(*world, "binsafe").out).empty());
    }
}

TEST_CASE("two branches of DRAGONISLAND merge under git", "[corpus][zengin]") {
    const auto world = dragon_island();
    if (!world) {
        return;
    }
    const TempFolder repo;
    const std::string path = repo.write("world.zen", *world);
    const auto git = [&](Lines arguments) {
        arguments.insert(arguments.begin(), {"git", "-C", repo.path(), "-c", "user.name=test", "-c",
                                             "user.email=test@example.invalid"});
        const Result result = run_program(arguments);
        INFO(result.out);
        REQUIRE(result.status == 0);
    };
    const gothic::World view(make_source(path, *world));
    Lines props; // Unnamed VOBs with shared meshes and no children.
    for (std::uint32_t vob = 0; vob + 1 < view.vobs().size(); ++vob) {
        const gothic::Vob& prop = view.vobs()[vob];
        if (prop.name.empty() && prop.object.text("visual").ends_with(".3DS") &&
            view.vobs()[vob + 1].parent != vob) {
            props.push_back(view.vob_key(vob));
        }
    }
    const auto work = [&](const std::string& name, std::size_t first) {
        run_ok({"edit", path, "--in-place", "--id", props.at(first), "--delete"});
        run_ok({"edit", path, "--in-place", "--id", props.at(first + 20), "--move", "15,0,-15"});
        run_ok({"edit", path, "--in-place", "--id", props.at(first + 40), "--copy", name});
    };
    repo.write(".gitattributes", "*.zen -text merge=modfile\n");
    git({"init", "-q", "-b", "main"});
    git({"config", "merge.modfile.driver", fmt::format("\"{}\" merge %O %A %B -o %A", MODFILE_EXECUTABLE)});
    git({"add", "."});
    git({"commit", "-qm", "base"});
    git({"checkout", "-qb", "side"});
    work("FROM_SIDE", 0);
    git({"commit", "-qam", "side"});
    git({"checkout", "-q", "main"});
    work("FROM_MAIN", 100);
    git({"commit", "-qam", "main"});
    git({"merge", "-q", "side", "-m", "merge"});

    const std::string merged = repo.read("world.zen");
    check_consistent(merged);
    CHECK(run({"validate", path}).status == 0);
    repo.write("world.zen", *world);
    work("FROM_SIDE", 0);
    work("FROM_MAIN", 100);
    CHECK(changes(repo.read("world.zen"), merged).empty());
    CHECK(changes(*world, merged).size() >= 6);
}

TEST_CASE("the typed API saves each real archive as it was, but for what was changed", "[corpus][library]") {
    for_each_archive([](const std::string& path, const JsonValue& /*expected*/) {
        const std::string original = read_bytes(path);
        const auto archive = zengin::Archive::open(path);
        const std::vector<zengin::Vob> vobs = archive.vobs();
        for (const zengin::Vob& vob : vobs) {
            std::ignore = vob.position();
        }
        CHECK((archive.bytes() == original));
        const auto shown = vobs.empty() ? std::nullopt : vobs.back().get<bool>("showVisual");
        if (!shown) {
            return;
        }
        // One digit or one bit, whether the VOB is packed or not.
        vobs.back().set("showVisual", !*shown);
        const std::string changed = archive.bytes();
        REQUIRE(changed.size() == original.size());
        const auto [own, old] = std::ranges::mismatch(changed, original);
        REQUIRE((own != changed.end()));
        CHECK(std::equal(own + 1, changed.end(), old + 1));
        CHECK(zengin::Archive::parse(changed, path).vobs().back().get<bool>("showVisual") == !*shown);
    });
}
