#include "codecs/ini/document.hpp"

#include "games/cnc/edits/edited_mod.hpp"

using namespace testing;

namespace {

const std::string two_tanks = "--- rules.ini\n[VehicleTypes]\n0=OX\n1=YAK\n";

} // namespace

TEST_CASE("a value changes and nothing around it does", "[ini-edit]") {
    const EditedMod mod(two_tanks + "[OX]\n  Cost = 100\t; cheap\nWeight=1.50\nCrewed=true\n");
    mod.edit_ok("--id OX --scale Cost=1.155");
    CHECK(mod.rules() ==
          "[VehicleTypes]\n0=OX\n1=YAK\n[OX]\n  Cost = 116\t; cheap\nWeight=1.50\nCrewed=true\n");
}

TEST_CASE("percentages stay percentages, and unchanged items keep their spelling", "[ini-edit]") {
    const EditedMod mod(
        "--- rules.ini\n[Warheads]\n0=AP\n[AP]\nProneDamage=70%\nVerses=100%,25%,.5,0%,10%\n");
    mod.edit_ok("--id AP --scale ProneDamage=1.1 --scale Verses=0.5");
    // The engine would read 12.5% as 12%.
    CHECK_THAT(mod.rules(), has("ProneDamage=77%\nVerses=50%,0.125,0.25,0%,5%\n"));
}

TEST_CASE("a value is written as the engine can read it", "[ini-edit]") {
    const EditedMod mod(two_tanks + "[OX]\nArmor=none\nOwner=GDI\nTurret=on\nCost=\n");
    const Result result =
        run({"edit", mod.folder.path("rules.ini"), "--in-place", "--engine", "ts", "--id", "OX", "--set",
             "Armor=3", "--set", "Owner=GDI, Nod", "--set", "Turret=yes", "--set", "Cost=5"});
    REQUIRE(result.status == 0);
    CHECK_THAT(mod.rules(), has("[OX]\nArmor=heavy\nOwner=GDI,Nod\nTurret=yes\nCost=5\n"));
}

TEST_CASE("a new line follows the style of the file", "[ini-edit]") {
    const auto [before, after] = GENERATE(table<std::string, std::string>({
        {"[OX]\r\n\tCost = 1\r\n\tROT = 1\r\n\r\n; next\r\n[A]\r\n",
         "[OX]\r\n\tCost = 1\r\n\tROT = 1\r\n\tSight = 7\r\n\r\n; next\r\n[A]\r\n"},
        {"[OX]\r\nCost=1", "[OX]\r\nCost=1\r\nSight=7"},
        {"[OX]\r\nCost=1\r\n\x1A", "[OX]\r\nCost=1\r\nSight=7\r\n\x1A"},
        {"\r\n[A]\r\nB=1\r\n", "\r\n[A]\r\nB=1\r\n\r\n[OX]\r\nSight=7\r\n"},
    }));
    const auto storage = GENERATE(formats::ini::Storage::bytes, formats::ini::Storage::utf16_little_endian);
    const std::string start = "[VehicleTypes]\r\n0=OX\r\n";
    const EditedMod mod("--- rules.ini\n");
    mod.folder.write("rules.ini", formats::ini::stored_bytes(start + before, storage));
    mod.edit_ok("--id OX --set Sight=7");
    CHECK(mod.rules() == formats::ini::stored_bytes(start + after, storage));
}

TEST_CASE("text is written in the file's code page", "[ini-edit]") {
    const EditedMod mod(two_tanks + "[OX]\nName=Ox\n");
    CHECK_THAT(mod.refusal("--id OX --set Name=Бык"), has("--codepage"));
    mod.edit_ok("--id OX --set Name=Бык --codepage 1251");
    CHECK_THAT(mod.rules(), has("Name=\xC1\xFB\xEA\n"));
}

TEST_CASE("the line that supplies the value is the one that changes", "[ini-edit]") {
    const EditedMod mod(two_tanks + "[OX]\nCost=100\nSight=4\n--- firestrm.ini\n[OX]\nCost=200\n");
    mod.edit_ok("--id OX --add Cost=1 --add Sight=1 --set ROT=3");
    CHECK_THAT(mod.rules(), has("[OX]\nCost=100\nSight=5\nROT=3\n"));
    CHECK(mod.folder.read("firestrm.ini") == "[OX]\nCost=201\n");

    mod.edit_ok("--id OX --unset Cost");
    CHECK_THAT(mod.rules(), has("[OX]\nSight=5\n"));
    CHECK(mod.folder.read("firestrm.ini") == "[OX]\n");
}

TEST_CASE("a line that repeats the value changes with it", "[ini-edit]") {
    const EditedMod mod(two_tanks + "[OX]\nCost=100\nSight=4\nCost=100\n");
    mod.edit_ok("--id OX --set Cost=5");
    CHECK_THAT(mod.rules(), has("[OX]\nCost=5\nSight=4\nCost=5\n"));
}

TEST_CASE("an art key goes to the image's section, once", "[ini-edit]") {
    const EditedMod mod(two_tanks + "[OX]\nCost=1\n[YAK]\nImage=OX\n--- art.ini\n[OX]\nTurretOffset=10\n");
    CHECK_THAT(mod.edit_ok("--kind VehicleType --scale TurretOffset=2"), !has("same art"));
    CHECK_THAT(mod.edit_ok("--id YAK --set Voxel=yes"), has("OX has the same art"));
    CHECK(mod.art() == "[OX]\nTurretOffset=20\nVoxel=yes\n");
}

TEST_CASE("an inherited value changes in the parent only when every heir wants it", "[ini-edit]") {
    const std::string files =
        two_tanks + "[Beast]\nCost=100\n[OX]:[Beast]\nSight=1\n[YAK]:[Beast]\nSight=2\n";
    const EditedMod all(files, "ares");
    all.edit_ok("--kind VehicleType --scale Cost=2");
    CHECK_THAT(all.rules(), has("[Beast]\nCost=200\n[OX]:[Beast]\nSight=1\n[YAK]:[Beast]\nSight=2\n"));

    const EditedMod one(files, "ares");
    CHECK_THAT(one.refusal("--id OX --unset Cost"), has("gets from [Beast]"));
    one.edit_ok("--id OX --scale Cost=2");
    CHECK_THAT(one.rules(), has("[Beast]\nCost=100\n[OX]:[Beast]\nSight=1\nCost=200\n[YAK]"));
}

TEST_CASE("an overlay changes only when it is named", "[ini-edit]") {
    const EditedMod mod(
        two_tanks +
        "[OX]\nCost=100\nSight=4\n--- a.map\n[Basic]\nName=A\n[Map]\nSize=0,0,9,9\n[OX]\nCost=500\n");
    CHECK_THAT(mod.edit_ok("--id OX --add Cost=1"), has("a.map:6") && has("masks the edit"));
    CHECK_THAT(mod.folder.read("a.map"), has("[OX]\nCost=500\n"));

    CHECK_THAT(mod.edit_ok("--id OX --add Cost=1 --add Sight=1", "rules.ini a.map"), !has("masks"));
    CHECK(mod.folder.read("a.map").ends_with("[OX]\nCost=501\n"));

    mod.edit_ok("--id OX --add Sight=1", "a.map");
    CHECK(mod.folder.read("a.map").ends_with("[OX]\nCost=501\nSight=6\n"));
    CHECK_THAT(mod.rules(), has("[OX]\nCost=102\nSight=5\n"));
}

TEST_CASE("a list that loses its last item loses its line", "[ini-edit]") {
    const EditedMod mod(two_tanks + "[OX]\nPrerequisite=RADAR\nCost=1\n");
    mod.edit_ok("--id OX --remove Prerequisite=radar");
    CHECK_THAT(mod.rules(), has("[OX]\nCost=1\n"));
}

TEST_CASE("a registry gains and loses single lines", "[ini-edit]") {
    const EditedMod mod("--- rules.ini\n[#include]\n1=more.ini\n[VehicleTypes]\n01=OX ; first\n02=YAK\n"
                        "--- more.ini\n[VehicleTypes]\n07=ELK\n",
                        "ares");
    mod.edit_ok("--id VehicleTypes --remove items=YAK --append items=GNU");
    CHECK(mod.rules() == "[#include]\n1=more.ini\n[VehicleTypes]\n01=OX ; first\n");
    CHECK(mod.folder.read("more.ini") == "[VehicleTypes]\n07=ELK\n08=GNU\n");
}

TEST_CASE("what the game would not read back is refused or warned of", "[ini-edit]") {
    const EditedMod mod(two_tanks + "[OX]\nName=Ox\n");
    CHECK_THAT(mod.refusal("--id OX --set Name=a;b"), has("because of the ';'"));
    CHECK_THAT(mod.refusal("--id OX --set Name=a\n[b]"), has("cannot hold"));
    CHECK_THAT(mod.refusal("--id OX --set primary=Gun"), has("did you mean 'Primary'?"));
    CHECK_THAT(mod.refusal("--id OX --set Cost=1 --set Voxel=yes"), has("no art file"));
    CHECK_THAT(mod.refusal("--id OX --move 1,2,3"), has("position"));
    CHECK_THAT(mod.edit_ok("--id OX --set Primary=Horn"), has("no such WeaponType"));
    CHECK_THAT(mod.edit_ok("--id OX --set UndeploysInto=yak --set Secondary=none"), !has("no such"));
    CHECK_THAT(mod.edit_ok("--id OX --set Strenght=5"), has("did you mean 'Strength'?"));
    CHECK_THAT(mod.edit_ok("--id OX --set Image=" + std::string(25, 'A')), has("keeps only 24"));
}

TEST_CASE("Arithmetic on a misread number warns", "[ini-edit]") {
    const EditedMod mod("--- rules.ini\n[VehicleTypes]\n0=A\n[Warheads]\n0=W\n[A]\nCost=1,000\nStrength=7.5\n"
                        "Speed=05\nWeight=.1\n[W]\nVerses=100%, 35%,7%,0%,1%\n");
    CHECK_THAT(mod.edit_ok("--id A --scale Cost=2 --add Strength=1"),
               has("rules.ini:6") && has("'1,000' is read as 1, so the result is 2") &&
                   has("'7.5' is read as 7"));
    CHECK_THAT(mod.edit_ok("--scale Speed=2 --scale Weight=3 --scale Verses=2"), !has("is read as"));
}

TEST_CASE("A parent below its child gives it nothing", "[ini-edit]") {
    const TempFolder folder;
    const std::string rules = folder.write(
        "rulesmd.ini", "[VehicleTypes]\n+=KID\n+=LAST\n[KID]:[PARENT]\nSpeed=1\n[PARENT]\nCost=500\n"
                       "[LAST]:[PARENT]\nSpeed=1\n");
    CHECK(jq(run_ok({"query", rules, "--effective", "--where", "Cost=500", "--kind", "VehicleType",
                     "--format", "json"}),
             R"([.records[].id] == ["LAST"])") == "true\n");
    CHECK(only(validate({rules}), "missing-parent").size() == 1);
}
