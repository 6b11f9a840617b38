#include "support/catch.hpp"

#include <formats/turret.hpp>

using namespace formats;

namespace {

std::string parts(const BuildingTurretKeys& keys) {
    const TurretNames names = building_turret_names(keys);
    return names.anim + "|" + names.turret + "|" + names.barrel;
}

} // namespace

TEST_CASE("TUR counts from the fifth character, after the cut", "[turrets]") {
    CHECK(parts({"TTNKTUR", true}) == "|TTNKTUR|TTNKBARL");
    CHECK(parts({"SAMTUR", true}) == "||SAMTUR");
    CHECK(parts({"mytwrtur2", true}) == "|MYTWRTUR2|MYTWRBARL");
    CHECK(parts({"XCAPTURETUR", true}) == "|XCAPTURETUR|XCAPBARL");
    CHECK(parts({"TURRETTUR", true}) == "|TURRETTUR|TURRETBARL");
    CHECK(parts({"ABCDEFGHIJKLMTUR", true}) == "||ABCDEFGHIJKLMTU");
    CHECK_THAT(building_turret_names({"SAMTUR", true}).reason, testing::has("before the fifth character"));
}

TEST_CASE("each combination of the two flags names its parts", "[turrets]") {
    CHECK(parts({"TowrTur", false, false, "gun"}) == "TowrTur||");
    CHECK(parts({"TowrTur", true, false, "gun"}) == "|TOWRTUR|TOWRBARL");
    CHECK(parts({"TowrTur", true, true, "gun"}) == "|TOWRTUR|TOWRBARL");
    CHECK(parts({"TowrTur", false, true, "gun"}) == "TowrTur|TOWRTUR|TOWRBARL");
    CHECK(parts({"Laser", true, false, "gun"}) == "||LASER");
    CHECK(parts({"Laser", true, true, "gun"}) == "||GUN");
    CHECK(parts({"Laser", false, true, "a_very_long_barrel"}) == "Laser||A_VERY_LONG_BAR");
    CHECK(parts({"Laser", false, true, ""}) == "Laser||");
}

TEST_CASE("vehicle turrets are numbered and wall towers lettered", "[turrets]") {
    CHECK(vehicle_turret_names("fv").turret == "FVTUR");
    CHECK(vehicle_turret_names("fv", 12).barrel == "FVBARL12");
    CHECK(wall_tower_anim("Tower", 1) == "Tower_B");
    CHECK(wall_tower_anim("Tower", 3) == "Tower_D");
    CHECK(wall_tower_anim("Tower", 0).empty());
}
