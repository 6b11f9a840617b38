#include "api/cnc/live_mod.hpp"
#include "support/small_mod.hpp"
#include "support/support.hpp"

#include <formats/rules.hpp>

#include <cmath>

using formats::cnc::Rules;
using namespace testing;

namespace {

struct OutpostMod {
    OutpostMod() { folder.copy_from(project_path("samples/ts-outpost/clean")); }
    [[nodiscard]] Rules open() const { return Rules::open(folder.path("rules.ini")); }

    TempFolder folder;
};

} // namespace

TEST_CASE("rules give effective values, their places and the turret", "[library][rules-api]") {
    const OutpostMod mod;
    const auto rules = mod.open();
    REQUIRE(rules.buildings().size() == 2);
    CHECK(rules.buildings().front().id() == "DYNAMO");
    CHECK(rules.types("TechnoType").size() == 4);
    CHECK(!rules.building("SCOUT"));
    CHECK_THROWS_WITH(rules.types("BuildingTyp"), has("BuildingType"));

    const auto tower = rules.building("outpost").value();
    CHECK(tower.get<int>("Strength") == 800);
    CHECK(tower.get<double>("Strength") == 800.0);
    CHECK(tower.get<bool>("Turret") == true);
    CHECK(tower.get<std::string>("Armor") == "concrete");
    CHECK(tower.get<std::vector<std::string>>("Owner") == std::vector<std::string>{"GDI", "Nod"});
    CHECK(tower.get<std::vector<int>>("PrimaryFireFLH") == std::vector{48, 0, 88});
    CHECK(tower.where("PrimaryFireFLH").value().file == mod.folder.path("art.ini"));
    CHECK(tower.get<bool>("BarrelAnimIsVoxel") == false);
    CHECK(!tower.where("BarrelAnimIsVoxel"));
    CHECK(!tower.get<int>("NoSuchKey"));
    CHECK(tower.keys().front() == "Name");
    CHECK(tower.turret().turret == "OUTPTUR");
    CHECK(tower.turret().barrel == "OUTPBARL");
    CHECK(rules.type("VehicleType", "SCOUT").value().turret().barrel == "SCOUTBARL");
    CHECK(rules.building("DYNAMO").value().turret().turret.empty());
    CHECK(rules.section("General").value().get<double>("RepairRate") == 0.016);
    CHECK(rules.type("WarheadType", "Piercing").value().get<std::vector<double>>("Verses") ==
          std::vector{0.4, 0.7, 0.85, 1.0, 0.55});
}

TEST_CASE("rules are edited on the supplying line and saved again and again", "[library][rules-api]") {
    const OutpostMod mod;
    const std::string before = mod.folder.read("rules.ini");
    const std::string art = mod.folder.read("art.ini");
    auto rules = mod.open();
    auto tower = rules.building("OUTPOST").value();
    tower.set("Strength", 1);
    CHECK(rules.changed_files() == std::vector{mod.folder.path("rules.ini")});
    tower.set("Strength", 800);
    CHECK(rules.changed_files().empty());

    tower.set("Strength", 850);
    tower.set("Strength", tower.get<int>("Strength").value() + 50);
    tower.set("PrimaryFireFLH", std::vector{48, 0, 99});
    CHECK(mod.folder.read("rules.ini") == before);
    rules.save();
    CHECK(mod.folder.read("rules.ini") == replaced(before, "Strength=800", "Strength=900"));
    CHECK(mod.folder.read("art.ini") == replaced(art, "48,0,88", "48,0,99"));

    const auto line = tower.where("Cost").value().line;
    auto dynamo = rules.building("DYNAMO").value();
    dynamo.set("Immune", true);
    CHECK(tower.where("Cost").value().line == line + 1);
    dynamo.erase("Immune");
    tower.set("Strength", "800");
    tower.set("TurretAnim", "SCOUTTUR");
    CHECK(tower.turret().barrel == "SCOUTBARL");
    rules.save();
    CHECK(mod.folder.read("rules.ini") == replaced(before, "=OUTPTUR", "=SCOUTTUR"));
}

TEST_CASE("an expansion that supplies a value gets the edit", "[library][rules-api]") {
    const TempFolder folder;
    folder.write("firestrm.ini", "[TOWER]\nCost=950 ; dearer\n");
    auto rules = Rules::open(folder.write("rules.ini", small_rules()));
    auto tower = rules.building("TOWER").value();
    tower.set("Cost", tower.get<int>("Cost").value() + 1);
    rules.save();
    CHECK(folder.read("firestrm.ini") == "[TOWER]\nCost=951 ; dearer\n");
    CHECK(folder.read("rules.ini") == small_rules());
}

TEST_CASE("misuse of rules throws at the call, and keeps the earlier edits", "[library][rules-api]") {
    const OutpostMod mod;
    const std::string before = mod.folder.read("rules.ini");
    auto rules = mod.open();
    auto tower = rules.building("OUTPOST").value();
    const std::string strength = to_string(tower.where("Strength").value());
    const std::string name = to_string(tower.where("Name").value());
    tower.set("Cost", 651);
    CHECK_THROWS_WITH(tower.get<bool>("Strength"), has(strength));
    CHECK_THROWS_WITH(tower.get<int>("Name"), has(name));
    CHECK_THROWS_AS(tower.get<int>("PrimaryFireFLH"), formats::Error);
    CHECK_THROWS_WITH(tower.set("Strength", "much"), has(strength));
    CHECK_THROWS_WITH(tower.set("Strength", 1.5), has(strength));
    CHECK_THROWS_WITH(tower.set("Strength", true), has(strength));
    CHECK_THROWS_WITH(tower.set("Strength", std::int64_t{1} << 40), has(strength));
    CHECK_THROWS_WITH(tower.set("Name", "a\nb"), has(name));
    CHECK_THROWS_WITH(tower.set("Name", "Башня"), has(name));
    CHECK_THROWS_WITH(tower.set("strength", 1), has("did you mean 'Strength'"));
    CHECK_THROWS_AS(tower.set("Turret", 1), formats::Error);
    CHECK_THROWS_AS(tower.set("Armor", "cheese"), formats::Error);
    CHECK_THROWS_AS(tower.set("Odd", std::nan("")), formats::Error);
    CHECK_THROWS_AS(tower.set("Owner", std::vector<std::string>{"GDI,Nod"}), formats::Error);
    rules.save();
    CHECK(mod.folder.read("rules.ini") == replaced(before, "Cost=650", "Cost=651"));

    const auto gun = rules.type("WeaponType", "OutpostGun").value();
    tower.set("Primary", "NoSuchGun");
    CHECK_THROWS_WITH(gun.get<int>("Damage"), has("no longer"));
    CHECK(rules.take_warnings().size() == 1);
    CHECK_THROWS_WITH(Rules::open(mod.folder.path("SCOUT.VXL")), has("expected a rules file"));
}

TEST_CASE("rules save no file when one has changed since it was read", "[library][rules-api]") {
    const OutpostMod mod;
    const std::string art = mod.folder.read("art.ini");
    auto rules = mod.open();
    auto tower = rules.building("OUTPOST").value();
    tower.set("NewTheater", false);
    tower.set("Cost", 1);
    mod.folder.write("rules.ini", small_rules());
    CHECK_THROWS_WITH(rules.save(), has("another program changed it"));
    CHECK(mod.folder.read("art.ini") == art);
    CHECK(mod.folder.read("rules.ini") == small_rules());
    CHECK(rules.changed_files().size() == 2);
}

TEST_CASE("a key is read and set on a thousand types with one load of the mod", "[library][rules-api]") {
    constexpr std::size_t count = 1000;
    const auto rules_with = [](std::size_t extra) {
        std::string list = "[General]\nName=Test\n[BuildingTypes]\n";
        std::string sections;
        for (std::size_t i = 0; i < count; ++i) {
            list += std::to_string(i) + "=B" + std::to_string(i) + "\n";
            sections += "[B" + std::to_string(i) + "]\nCost=" + std::to_string(i + extra) + "\n";
        }
        return list + sections;
    };
    const TempFolder folder;
    const std::string path = folder.write("rules.ini", rules_with(0));
    formats::cnc::LiveMod live(path, {});
    for (std::size_t record = 0; record < count; ++record) {
        live.change(record, "Cost", formats::SetField{record, "Cost", {std::int64_t{7}}, {}});
    }
    REQUIRE(live.is_waiting(0, "Cost"));

    auto rules = Rules::open(path);
    for (auto building : rules.buildings()) {
        building.set("Cost", building.get<int>("Cost").value() + 5);
    }
    rules.save();
    CHECK((folder.read("rules.ini") == rules_with(5)));
}
