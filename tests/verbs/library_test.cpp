#include "support/small_mod.hpp"
#include "support/support.hpp"

#include <formats/file.hpp>
#include <formats/validate.hpp>

using namespace testing;

TEST_CASE("the library opens, converts, lists and saves a file", "[library]") {
    const TempFolder folder;
    const auto file = formats::File::open(folder.write("rules.ini", small_rules()));
    CHECK(file.format() == "ini");

    const formats::File::Record tower = file.records().back();
    CHECK(tower.id == "TOWER");
    CHECK(tower.kind == "BuildingType");
    CHECK(tower.place.line == 12);
    CHECK(*tower.fields.at("Cost").as<std::int64_t>() == 900);

    formats::File::from_json(replaced(file.to_json(), "\"900\"", "\"950\""), "edited")
        .save(folder.path("new.ini"));
    CHECK(folder.read("new.ini") == replaced(small_rules(), "900", "950"));
}

TEST_CASE("the library validates, and throws what it cannot do", "[library]") {
    const TempFolder folder;
    folder.write("rules.ini", small_rules() + "crewed=yes\n");
    CHECK(only(formats::validate({folder.path()}, {.engine = "yr"}), "key-case").at(0).place.line == 15);
    CHECK_THROWS_AS(formats::validate({folder.path()}, {.engine = "doom"}), formats::Error);
    CHECK_THROWS_AS(formats::File::open(folder.path("none.zen")), formats::Error);
}
