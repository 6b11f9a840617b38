#include "games/cnc/mod_files.hpp"

using namespace testing;

TEST_CASE("A later layer changes the types that are there", "[ini]") {
    const ModFolder mod(
        "--- RULES.INI\n[VehicleTypes]\n1=SCOUT\n[SCOUT]\nCost=400\nStrength=90\nCrusher=yes\n"
        "--- Firestrm.ini\n[VehicleTypes]\n1=TANK\n[Scout]\nCost=1\n[SCOUT]\nStrength=120\nCost=\n"
        "Crusher=off\n[TANK]\nCost=700\n");
    CHECK(mod.effective("RULES.INI", "SCOUT", "Strength") == "120@Firestrm.ini:6");
    CHECK(mod.effective("RULES.INI", "SCOUT", "Cost") == "400@RULES.INI:4");
    CHECK(mod.effective("RULES.INI", "SCOUT", "Crusher") == "yes@RULES.INI:6");
    CHECK(mod.effective("RULES.INI", "SCOUT", "Selectable") == "yes@default");
    CHECK(mod.effective("RULES.INI", "TANK", "Cost") == "700@Firestrm.ini:10");
}

TEST_CASE("A layer that leaves Verses out resets them", "[ini]") {
    const ModFolder mod("--- rules.ini\n[Warheads]\n0=AP\n[AP]\nVerses=1%,2%,3%,4%,5%\nWall=yes\n"
                        "--- mode.ini\n[AP]\nSpread=2\n");
    CHECK(mod.effective("rules.ini", "AP", "Verses") == "1%,2%,3%,4%,5%@rules.ini:4");
    CHECK_THAT(mod.effective("mode.ini", "AP", "Verses"), !has("rules.ini"));
    CHECK(mod.effective("mode.ini", "AP", "Wall") == "yes@rules.ini:5");
}

TEST_CASE("Art comes from the image, but some keys from the ID", "[ini]") {
    const ModFolder mod("--- rules.ini\n[BuildingTypes]\n0=DEPOT\n[DEPOT]\nImage=SHED\n"
                        "--- art.ini\n[SHED]\nCameo=SHEDICON\nFoundation=2x2\nSpecialAnimX=1\nImage=HUT\n"
                        "[DEPOT]\nCameo=OTHER\nFoundation=3x3\nSpecialAnimX=2\n"
                        "--- artfs.ini\n[SHED]\nHeight=4\n");
    CHECK(mod.effective("rules.ini", "DEPOT", "Cameo") == "SHEDICON@art.ini:2");
    CHECK(mod.effective("rules.ini", "DEPOT", "Foundation") == "3x3@art.ini:8");
    CHECK(mod.effective("rules.ini", "DEPOT", "SpecialAnimX") == "2@art.ini:9");
    CHECK(mod.effective("rules.ini", "DEPOT", "Height") == "4@artfs.ini:2");
    CHECK(mod.effective("rules.ini", "DEPOT", "art.Image") == "HUT@art.ini:5");
}

TEST_CASE("Includes merge depth first and override their host", "[ini]") {
    const ModFolder mod("--- rulesmd.ini\n[#include]\n1=A.ini\n2=b.ini\n[VehicleTypes]\n+=SCOUT\n+=JEEP\n"
                        "[SCOUT]\nCost=1\nSight=1\nSpeed=1\n[JEEP]\nCost=9\n"
                        "--- a.ini\n[#include]\n3=c.ini\n[SCOUT]\nCost=2\nSight=2\n"
                        "--- b.ini\n[SCOUT]\nCost=4\n"
                        "--- c.ini\n[SCOUT]\nCost=3\nSight=3\n");
    CHECK(mod.effective("rulesmd.ini", "SCOUT", "Cost") == "4@b.ini:2");
    CHECK(mod.effective("rulesmd.ini", "SCOUT", "Sight") == "3@c.ini:3");
    CHECK(mod.effective("c.ini", "SCOUT", "Speed") == "1@rulesmd.ini:10");
    CHECK(mod.problems().empty());
}

TEST_CASE("Vinifera's host overrides inherited files, and included ones override it", "[ini]") {
    const ModFolder mod(
        "--- rules.ini\n[$Inherit]\n0=base.ini\n[$Include]\n0=patch.ini\n[SCOUT]\nCost=2\nSight=2\n"
        "--- base.ini\n[VehicleTypes]\n0=SCOUT\n[SCOUT]\nCost=1\nSpeed=1\n"
        "--- patch.ini\n[SCOUT]\nSight=3\n");
    CHECK(mod.effective("rules.ini", "SCOUT", "Speed") == "1@base.ini:5");
    CHECK(mod.effective("rules.ini", "SCOUT", "Cost") == "2@rules.ini:6");
    CHECK(mod.effective("rules.ini", "SCOUT", "Sight") == "3@patch.ini:2");
}

TEST_CASE("Ares copies a parent as it stands at the header", "[ini]") {
    const ModFolder mod(
        "--- rulesmd.ini\n[VehicleTypes]\n0=SCOUT\n[Car]\nCost=1\nSight=1\n[SCOUT]:[Car]\nSight=2\n"
        "[Car]\nSpeed=5\n");
    CHECK(mod.effective("rulesmd.ini", "SCOUT", "Cost") == "1@rulesmd.ini:4");
    CHECK(mod.effective("rulesmd.ini", "SCOUT", "Sight") == "2@rulesmd.ini:7");
    CHECK_THAT(mod.effective("rulesmd.ini", "SCOUT", "Speed"), !has("rulesmd.ini"));
}

TEST_CASE("Phobos looks through parents from left to right, depth first", "[ini]") {
    const ModFolder mod("--- rulesmd.ini\n[VehicleTypes]\n0=SCOUT\n[SCOUT]\n$Inherits=Car,Armed\n"
                        "[Car]\n$Inherits=Thing\n[Armed]\nCost=2\nSight=2\n[Thing]\nCost=3\n");
    CHECK(mod.effective("rulesmd.ini", "SCOUT", "Cost") == "3@rulesmd.ini:11");
    CHECK(mod.effective("rulesmd.ini", "SCOUT", "Sight") == "2@rulesmd.ini:9");
}

TEST_CASE("The original engines keep 511 characters of a line, and no carriage return", "[ini]") {
    const ModFolder mod("--- rules.ini\n[General]\nName=" + std::string(600, 'x') + "\nRepairStep=1\r2\n");
    // `Name=` takes 5 of the 511.
    CHECK(mod.effective("rules.ini", "General", "Name") == std::string(506, 'x') + "@rules.ini:2");
    CHECK(mod.effective("rules.ini", "General", "RepairStep") == "12@rules.ini:3");
    mod.write("modfile.ini", "engine=opents\n");
    CHECK(mod.effective("rules.ini", "General", "Name") == std::string(600, 'x') + "@rules.ini:2");
}

TEST_CASE("The engine is detected from the files", "[ini]") {
    const auto engine_of = [](std::string_view name, std::string_view text) {
        const TempFolder folder;
        const Result result = run({"dump", folder.write(name, text), "--format", "json"});
        return std::string(result.json().root().at("engine").string());
    };
    const std::string scout = "[VehicleTypes]\n0=SCOUT\n[SCOUT]\nCost=1\n";
    CHECK(engine_of("rules.ini", scout) == "ts");
    CHECK(engine_of("rules.ini", scout + "[Weapons]\n0=Gun\n") == "ts-patches");
    CHECK(engine_of("rules.ini",
                    scout + "Totable=no\nTurretFacings=8\nStartTurretFrame=0\nCameoSortOrder=1\n") ==
          "opents");
    CHECK(engine_of("rules.ini", scout + "[$Include]\n") == "vinifera");
    CHECK(engine_of("rules.ini", scout + "[Countries]\n0=Cuba\n") == "ra2");
    CHECK(engine_of("rules.ini", scout + "UIName=Name:SCOUT\n") == "ra2");
    CHECK(engine_of("RULESMD.INI", scout) == "yr");
    CHECK(engine_of("rulesmd.ini", scout + "IsCow=yes\n") == "yr");
    CHECK(engine_of("rulesmd.ini", scout + "Survivor.Side0=E1\n") == "ares");
    CHECK(engine_of("rulesmd.ini", scout + "$Inherits=Car\n") == "phobos");
}

TEST_CASE("Nesting has limits", "[ini]") {
    std::string includes = "--- rulesmd.ini\n[#include]\n0=1.ini\n";
    for (int file = 1; file < 70; ++file) {
        const std::string number = std::to_string(file);
        includes +=
            "--- " + number + ".ini\n[#include]\n" + number + "=" + std::to_string(file + 1) + ".ini\n";
    }
    CHECK(ModFolder(includes).problems() == std::vector<std::string>{"64.ini:2 malformed-file"});

    std::string parents = "--- rulesmd.ini\n";
    for (int section = 0; section < 300; ++section) {
        parents += "[" + std::to_string(section) + "]\n$Inherits=" + std::to_string(section + 1) + "\n";
    }
    CHECK(ModFolder(parents).problems() == std::vector<std::string>{"rulesmd.ini:514 malformed-file"});
}
