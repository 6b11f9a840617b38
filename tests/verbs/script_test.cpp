#include "support/catch.hpp"
#include "support/support.hpp"

#include "base/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>

using namespace testing;

TEST_CASE("a script on a world gives what its lines give one by one", "[edit]") {
    constexpr std::array ids{"GATE", "GATEHOUSE", "LIFT", "STORE_CHEST", "STORE_DOOR", "GATE_LEVER"};
    constexpr std::array changes{"--set zbias=3",
                                 "--add zbias=1",
                                 "--move 0,1.5,0",
                                 "--set cdDyn=false --move 2,0,0",
                                 "--set visual=OTHER.3DS",
                                 "--where zbias>=1 --add zbias=2",
                                 "--copy SPARE --move 9,0,0"};
    std::mt19937 random(GENERATE(1U, 2U, 3U));
    const TempFolder folder;
    run_ok({"convert", project_path("samples/gothic-gate/clean/worlds/GATE.ZEN"), folder.path("a/W.ZEN"),
            "--encoding", GENERATE("ascii", "binsafe")});
    folder.write("b/W.ZEN", folder.read("a/W.ZEN"));
    std::string script;
    for (int count = 0; count < 14; ++count) {
        const std::string line =
            fmt::format("--id {} {}", ids.at(random() % ids.size()), changes.at(random() % changes.size()));
        std::vector<std::string> command{"edit", folder.path("a/W.ZEN"), "--in-place"};
        for (const std::string_view word : formats::split_words(line)) {
            command.emplace_back(word);
        }
        script += run(command).status == 0 ? line + "\n" : "";
    }
    INFO(script);
    CHECK(std::ranges::count(script, '\n') > 9);
    run_ok({"edit", folder.path("b/W.ZEN"), "--in-place", "--script", folder.write("script.txt", script)});
    CHECK((folder.read("b/W.ZEN") == folder.read("a/W.ZEN")));
}

TEST_CASE("a line of a script sees the fields and keys that earlier lines bring about", "[edit]") {
    const TempFolder folder;
    const std::string world = project_path("samples/gothic-gate/clean/worlds/GATE.ZEN");
    run_ok({"edit", world, "--kind", "zCVobLight", "--set", "lightStatic=true", "-o", folder.path("W.ZEN")});
    const std::string script =
        "--kind zCVobLight --set lightStatic=false\n--kind zCVobLight --add rangeAniFPS=2\n";
    CHECK_THAT(run_ok({"edit", folder.path("W.ZEN"), "--script", folder.write("script.txt", script)}),
               has("rangeAniFPS: 2"));
}

TEST_CASE("a change that fails when it is made is blamed on its own line of the script", "[edit]") {
    const TempFolder folder;
    const std::string script =
        "--id GATE --set zbias=1\n--id STORE_CHEST --set focusName=Сундук\n--id LIFT --set zbias=1\n";
    const Result result = run({"edit", project_path("samples/gothic-gate/clean/worlds/GATE.ZEN"),
                               "--codepage", "1252", "--script", folder.write("script.txt", script)});
    CHECK(result.status == 2);
    CHECK_THAT(result.err, has("script.txt:2") && has("focusName"));
}
