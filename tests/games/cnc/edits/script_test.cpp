#include "base/text/text.hpp"
#include "games/cnc/edits/edited_mod.hpp"

#include <catch2/catch.hpp>
#include <fmt/format.h>

#include <random>
#include <regex>
#include <set>

namespace testing {
namespace {

constexpr unsigned scripted_tanks = 8;

/// Tanks with and without parents, in the rules and in an include, some of them with shared art.
std::string scripted_mod(std::mt19937& chance) {
    std::string rules = "--- rulesmd.ini\n[General]\nName=Test\n[#include]\n0=more.ini\n[VehicleTypes]\n";
    std::string more = "--- more.ini\n";
    std::string art = "--- artmd.ini\n";
    for (unsigned tank = 0; tank < scripted_tanks; ++tank) {
        rules += fmt::format("{0}=T{0}\n", tank);
        art += fmt::format("[T{}]\nVoxel=yes\n", tank);
    }
    for (unsigned tank = 0; tank < scripted_tanks; ++tank) {
        std::string& file = tank < scripted_tanks / 2 ? rules : more;
        const bool is_heir = tank > 1 && chance() % 3 == 0;
        file += fmt::format("[T{}]{}\nName=Tank\n", tank, is_heir ? fmt::format(":[T{}]", chance() % 2) : "");
        for (const std::string_view line : {"Cost=5", "Image=T0", "Primary=Gun0", "Sight=3", "Speed=4"}) {
            file += chance() % 3 != 0 ? fmt::format("{}\n; note\n", line) : "";
        }
    }
    return rules + "[Gun0]\nDamage=1\n[Gun1]\nDamage=2\n" + more + art +
           "--- duel.map\n[Basic]\nName=Duel\n[T3]\nCost=9\n[T5]\nCost=9\n";
}

std::string scripted_line(std::mt19937& chance) {
    const std::vector<std::string_view> operations{
        "--set Cost={}",   "--set Cost=1{}",        "--set Sight={}",      "--set Speed={}",
        "--set ROT={}",    "--set Ammo={}",         "--set Primary=Gun{}", "--set Secondary=Gun{}",
        "--set Image=T{}", "--set TurretOffset={}", "--set Oddity={}",     "--unset Sight",
        "--unset Speed",   "--unset Primary"};
    const std::string_view operation = operations[chance() % operations.size()];
    const std::string change = fmt::format(fmt::runtime(operation), chance() % 3);
    const auto tank = chance() % (scripted_tanks + 1);
    return tank == scripted_tanks ? "--kind WeaponType --add Damage=1"
                                  : fmt::format("--id T{} {}", tank, change);
}

/// Without line numbers, which in a script count in the files as they were some lines earlier.
void add_warnings(const EditedMod& mod, const std::string& err, std::set<std::string>& warnings) {
    static const std::regex line_number(R"((\.ini|\.map):\d+)");
    for (const std::string_view line : formats::split_words(err, "\n")) {
        if (const auto start = line.find(mod.folder.path());
            start != std::string_view::npos && std::regex_search(std::string(line), line_number)) {
            warnings.insert(std::regex_replace(std::string(line.substr(start + mod.folder.path().size())),
                                               line_number, "$1"));
        }
    }
}

} // namespace

TEST_CASE("a script on a mod does what its lines do one by one") {
    const unsigned seed = GENERATE(range(0U, 10U));
    std::mt19937 chance(seed);
    const std::string files = scripted_mod(chance);
    const EditedMod by_line(files, "ares");
    std::string script;
    std::set<std::string> expected;
    for (int count = 0; count < 30; ++count) {
        const std::string line = scripted_line(chance);
        if (const Result result = by_line.edit(line, "rulesmd.ini"); result.status == 0) {
            script += line + "\n";
            add_warnings(by_line, result.err, expected);
        }
    }
    CAPTURE(seed, script);
    const EditedMod at_once(files, "ares");
    const Result result = run({"edit", at_once.folder.path("rulesmd.ini"), "--in-place", "--engine", "ares",
                               "--script", at_once.folder.write("script.txt", script)});
    REQUIRE(result.status == 0);
    for (const std::string& name : by_line.folder.names()) {
        CHECK(at_once.folder.read(name) == by_line.folder.read(name));
    }
    std::set<std::string> found;
    add_warnings(at_once, result.err, found);
    CHECK(!expected.empty());
    CHECK(found == expected);
}

TEST_CASE("a file that is based on another is shown as it is written") {
    const TempFolder folder;
    folder.write("base.ini", "[TANK]\nSight=1\n");
    const std::string path = folder.write("mode.ini", "[INISystem]\nBasedOn=base.ini\n[TANK]\nCost=5\n");
    const std::string shown = run_ok({"query", path, "--id", "TANK", "--format", "json"});
    CHECK_THAT(shown, Catch::Contains("TANK") && !Catch::Contains("Sight"));
}

} // namespace testing
