#include "games/cnc/mix_builder.hpp"
#include "games/cnc/mod_files.hpp"

using namespace testing;
using Lines = std::vector<std::string>;

namespace {

// Its one mistake is on line 5.
const std::string base_rules =
    "[VehicleTypes]\n0=SCOUT\n[SCOUT]\nPrimary=Gun\ncrewed=yes\n[Gun]\nDamage=1\n[Spare]\nDamage=2\n";

} // namespace

TEST_CASE("An overlay is checked alone on its base", "[ini]") {
    const ModFolder mod("--- INI/Rules.ini\n" + base_rules +
                        "--- INI/Options/Jeep.ini\n[VehicleTypes]\n0=JEEP\n[JEEP]\nPrimary=Gun\n"
                        "--- INI/Options/Cheap.ini\n[SCOUT]\nSecondary=Gnu\n[JEEP]\nCost=1\n"
                        "--- Maps/Missions/one.map\n[Basic]\nPlayer=GDI\n[SCOUT]\nSecondary=Spare\n");
    CHECK(mod.problems() == Lines{"Cheap.ini:2 undefined-type", "Cheap.ini:3 unregistered-type",
                                  "Rules.ini:5 key-case", "one.map:4 late-type"});
    CHECK(mod.problems({mod.path("INI/Options/Jeep.ini")}).empty());
    CHECK(mod.problems({mod.path("Maps/Missions/one.map")}) == Lines{"one.map:4 late-type"});
}

TEST_CASE("An overlay is known by its sections when its keys are all wrong", "[ini]") {
    const ModFolder mod("--- rules.ini\n" + base_rules + "--- tough.ini\n[SCOUT]\nStrenght=900\n");
    CHECK(mod.problems() == Lines{"rules.ini:5 key-case", "tough.ini:2 misspelt-key"});
}

TEST_CASE("An overlay's section that is one slip from a type is reported", "[ini]") {
    const ModFolder mod(
        "--- rules.ini\n" + base_rules +
        "--- mode.ini\n[SCUOT]\nSpeed=9\n[Gnu]\nDamage=2\n[GunE]\nDamage=3\n[Gun2]\nDamage=4\n");
    CHECK(mod.problems() ==
          Lines{"mode.ini:1 misspelt-section", "mode.ini:3 misspelt-section", "rules.ini:5 key-case"});
}

TEST_CASE("The CnCNet client merges the repeated sections of its game options", "[ini]") {
    const std::string twice = "[SCOUT]\nCost=1\n[SCOUT]\nSpeed=9\n";
    const ModFolder mod("--- rules.ini\n" + base_rules + "--- Game Options/Fast.ini\n" + twice +
                        "--- mode.ini\n" + twice);
    CHECK(mod.problems() == Lines{"mode.ini:3 duplicate-section", "rules.ini:5 key-case"});
}

TEST_CASE("Renamed rules go with the art that is renamed alike", "[ini]") {
    const ModFolder mod("--- RulesXY.ini\n[VehicleTypes]\n0=SCOUT\n[SCOUT]\nImage=CAR\n"
                        "--- art.ini\n[TANK]\nVoxel=yes\n--- artxy.ini\n[CAR]\nremapable=yes\n");
    CHECK(mod.problems() == Lines{"artxy.ini:2 key-case"});
}

TEST_CASE("Firestorm's images are not missed without Firestorm's art", "[ini]") {
    const std::string files = "--- rules.ini\n[General]\nName=x\n--- art.ini\n[TANK]\nVoxel=yes\n"
                              "--- firestrm.ini\n[VehicleTypes]\n0=SCOUT\n[SCOUT]\nImage=CAR\n";
    CHECK(ModFolder(files).problems().empty());
    CHECK(ModFolder(files + "--- artfs.ini\n[BOAT]\nVoxel=yes\n").problems() ==
          Lines{"firestrm.ini:4 missing-art"});
}

TEST_CASE("With no base, an overlay's references are not judged", "[ini]") {
    const ModFolder mod("--- a/b/c/mode.ini\n[General]\nRepairRate=0,1\n[SCOUT]\nPrimary=Gun\nSecondary=Gnu\n"
                        "--- stock/game.ini\n" +
                        base_rules);
    const std::string mode = mod.path("a/b/c/mode.ini");
    CHECK(mod.problems({mode}) == Lines{"mode.ini:2 bad-number"});
    CHECK_THAT(run({"validate", mode, "--format", "json"}).out, has("--base"));
    CHECK(mod.problems({mode, "--base", mod.path("stock/game.ini")}) ==
          Lines{"mode.ini:2 bad-number", "mode.ini:5 undefined-type"});
}

TEST_CASE("With no base, values are checked by the kind that their keys suggest", "[ini]") {
    const ModFolder mod(
        "--- one.map\n[Basic]\nName=One\n[LAMP]\nLightIntensity=0,2\n[Gun]\nDamage=5\nburst=2\n"
        "--- art.ini\n[SCOUT]\nVoxel=on\n");
    CHECK(mod.problems() == Lines{"art.ini:2 bad-boolean", "one.map:4 bad-number", "one.map:7 key-case"});
}

TEST_CASE("Includes, art and a base are found in archives too", "[ini]") {
    const ModFolder mod(
        "--- mod/rulesmd.ini\n[$Include]\n0=units.ini\n1=.\\More\\Jeep.ini\n[SCOUT]\nImage=CAR\n"
        "--- mod/more/jeep.ini\n[General]\nName=Jeep\n"
        "--- maps/one.map\n[Basic]\nName=One\n[SCOUT]\nSecondary=Gnu\n");
    mod.write("mod/expandmd01.mix", plain_mix({{"units.ini", "[VehicleTypes]\n0=SCOUT\n"}}));
    mod.write("game/ra2md.mix",
              plain_mix({{"rulesmd.ini", base_rules}, {"artmd.ini", "[SCOUT]\nremapable=yes\n"}}));
    CHECK(mod.problems({mod.path("mod/rulesmd.ini")}).empty());
    CHECK(mod.problems({mod.path("mod/rulesmd.ini"), "--game-dir", mod.path("game")}) ==
          Lines{"rulesmd.ini:5 missing-art"});
    CHECK(mod.problems({mod.path("maps"), "--game-dir", mod.path("game")}) ==
          Lines{"one.map:4 undefined-type"});
}

TEST_CASE("Whole rules files side by side are separate mods", "[ini]") {
    const std::string whole = "[General]\nName=x\n[Sides]\n[Houses]\n[BuildingTypes]\n[InfantryTypes]\n";
    const ModFolder mod("--- one.ini\n" + whole + base_rules + "--- two.ini\n" + whole +
                        "[VehicleTypes]\n0=JEEP\n[JEEP]\nPrimary=Gun\n");
    CHECK(mod.problems() == Lines{"one.ini:11 key-case", "two.ini:10 undefined-type"});
}

TEST_CASE("Other programs' INI files are passed over", "[ini]") {
    const ModFolder mod("--- desktop.ini\n[.ShellClassInfo]\nIconIndex=0\nIconIndex=1\n"
                        "--- ddraw.ini\n[General]\nName=x\nWidth=800\nwindowed true\nvsync=on\n"
                        "--- music.ini\n[#include]\n0=more.ini\n[Intro]\nTune=1\n"
                        "--- tools/rules.ini\n[firewall]\nport=1\nport=2\n");
    mod.write("thumbs.ini", std::string_view("\1\0\2\0", 4));
    CHECK(run({"validate", mod.path()}).status == 2);
    mod.write("rules.ini", base_rules);
    CHECK(mod.problems() == Lines{"rules.ini:5 key-case"});
}

TEST_CASE("Loose keys with no section and no rules nearby are passed over", "[ini]") {
    CHECK(run({"validate", ModFolder("--- notes.ini\nCost=5\nSpeed=3\n").path()}).status == 2);
}

TEST_CASE("With no art file, art checks are skipped and that is said once", "[ini]") {
    const ModFolder mod("--- rules.ini\n[VehicleTypes]\n0=A\n1=B\n[A]\nImage=X\n[B]\nExplosion=BANG\n");
    CHECK(mod.problems().empty());
    CHECK(jq(run({"validate", mod.path(), "--format", "json"}).out,
             R"([.not_run[] | tostring | select(contains("no art file"))] | length)") == "1\n");
}

TEST_CASE("An empty or binary rules file is malformed", "[ini]") {
    const ModFolder mod("--- rules.ini\n");
    CHECK(mod.problems() == Lines{"rules.ini:1 malformed-file"});
    mod.write("rules.ini", std::string_view("[General]\nName=\0\1", 17));
    CHECK(mod.problems() == Lines{"rules.ini:2 malformed-file"});
}
