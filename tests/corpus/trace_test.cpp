#include "base/geometry.hpp"
#include "support/traced.hpp"

using namespace testing;

TEST_CASE("the prison gate of a real save opens in 2,170 ms", "[corpus][trace]") {
    const auto save = corpus("zengin/zenkit/G2/SaveFast/OLDWORLD.SAV");
    if (!save) {
        return;
    }
    // 217 cm at 0.1 cm/ms with SLOW_START, which at half time is 2/4 - 1/8 of the way.
    const std::string id = "EVT_OC_PRISON_01";
    const Traced traced({*save, "--id", id, "--step", "1.085"});
    CHECK(traced.events(id, "open") == Lines{"2.17 open"});
    const auto travelled = [&](double time) {
        return formats::distance_between(traced.position(id, 0), traced.position(id, time));
    };
    CHECK(travelled(2.17) == Approx(217).margin(0.01));
    CHECK(travelled(1.085) / travelled(2.17) == Approx(0.375));
}

TEST_CASE("every real mover traces with finite numbers", "[corpus][trace]") {
    const auto root = corpus("zengin");
    if (!root) {
        return;
    }
    std::size_t traced_movers = 0;
    for (const std::string& path : files_below(*root, "zen sav")) {
        const Result dump = run({"dump", path, "--format", "json"});
        if (dump.status != 0) {
            continue;
        }
        const formats::JsonDocument summary = dump.json();
        Lines arguments{path, "--step", "0.37"};
        for (const formats::JsonValue& mover : summary.root().at("movers").items()) {
            arguments.insert(arguments.end(), {"--id", std::string(mover.at("key").string())});
            ++traced_movers;
        }
        for (const char* model : {"observed", "documented"}) {
            if (!summary.root().at("movers").items().empty()) {
                CAPTURE(path, model);
                Lines words = arguments;
                words.insert(words.end(), {"--model", model});
                // JSON has null for a number that is not finite.
                CHECK(Traced(words).json().find("null") == std::string::npos);
            }
        }
    }
    const std::string counted = jq(read_bytes(*root + "/expected.json"), "[.. | .zCMover? | numbers] | add");
    CHECK(std::to_string(traced_movers) + "\n" == counted);
}

TEST_CASE("the levers of Dragon Island trace through to their movers", "[corpus][trace]") {
    const auto world = corpus("zengin/gothic-viewer/DRAGONISLAND.ZEN");
    if (!world) {
        return;
    }
    // Three levers in the order 2, 3, 1 fire a list, whose delays before the lift add up to 2 s.
    const Traced traced({*world, "--event", "0:use:EVT_LEFT_ROOM_02_SWITCH_02", "--event",
                         "1:use:EVT_LEFT_ROOM_02_SWITCH_03", "--event", "2:use:EVT_LEFT_ROOM_02_SWITCH_01"});
    CHECK(traced.events("EVT_LEFT_LIFT_ROOM_02_01", "opening") == Lines{"4 opening"});
    CHECK(traced.who("open").size() == 3);
}

TEST_CASE("the Orc temple's switches pass lists that do not respond to objects", "[corpus][trace]") {
    const auto world = corpus("zengin/gothic-viewer/ORCTEMPEL.ZEN");
    if (!world) {
        return;
    }
    const Traced traced({*world, "--id", "EVT_TPL_03_SWITCH_01"});
    CHECK(traced.events("EVT_TPL_03_GATE_01", "open").size() == 1);
}

TEST_CASE("the stock component tower and obelisk trace", "[corpus][trace]") {
    const auto mod = corpus("westwood-ini/ts-stock-2.03");
    if (!mod) {
        return;
    }
    // GAROCK has PowersUpToLevel=2, and the tower has no TurretAnim that could replace its letter.
    const Traced tower(
        {*mod, "--id", "GACTWR", "--event", "1:plug=GAROCK", "--event", "2:damage", "--event", "3:unplug"});
    CHECK(tower.events("GACTWR", "draws") ==
          Lines{"0 draws no turret", "1 draws GACTWR_C frame 28 at 0,0", "3 draws no turret"});
    CHECK(Traced({*mod, "--id", "NAOBEL", "--event", "0:charge"}).cell("NAOBEL", 1, "anim") == "NAOBEL_B");
}
