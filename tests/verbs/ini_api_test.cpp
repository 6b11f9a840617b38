#include "support/small_mod.hpp"
#include "support/support.hpp"

#include <formats/ini.hpp>

using formats::IniDocument;
using namespace testing;

TEST_CASE("an INI document gives its sections and keys in order", "[library][ini-api]") {
    const auto ini = IniDocument::parse("[B]\nZ = 1 ; one\nA=2\nNone=\n[A]\n[B]\nZ=3\nZ=\n", "my.ini");
    CHECK(ini.sections() == std::vector<std::string>{"B", "A"});
    CHECK(ini.keys("B") == std::vector<std::string>{"Z", "A", "None"});
    CHECK(ini.get("B", "Z") == "3");
    CHECK(to_string(ini.where("B", "Z").value()) == "my.ini:7:3");
    CHECK(ini.get("B", "None") == "");
    CHECK(!ini.get("b", "Z"));
    CHECK(ini.has_section("A"));
    CHECK(ini.keys("Ж").empty());
}

TEST_CASE("an edit of an INI document changes only its own bytes", "[library][ini-api]") {
    const auto original = IniDocument::parse(small_rules());
    auto ini = original;
    ini.set("PLANT", "Cost", "350");
    CHECK(ini.bytes() == replaced(small_rules(), "300", "350"));
    ini.set("PLANT", "Cost", "300");
    ini.set("PLANT", "Power", "100");
    CHECK(ini.bytes() == replaced(small_rules(), "55\n", "55\nPower=100\n"));
    CHECK(ini.erase("PLANT", "Power"));
    CHECK(!ini.erase("PLANT", "Power"));
    CHECK(ini.add_section("NEW"));
    CHECK(!ini.add_section("NEW"));
    CHECK(ini.bytes() == small_rules() + "\n[NEW]\n");
    CHECK(original.bytes() == small_rules());
    CHECK(ini.remove_section("NEW"));
    CHECK(ini.bytes() == small_rules());

    auto made = IniDocument::parse("");
    made.set("A", "B", "1");
    CHECK(made.bytes().starts_with("[A]"));
    CHECK(made.get("A", "B") == "1");
}

TEST_CASE("an INI document speaks UTF-8 and refuses what its file cannot hold", "[library][ini-api]") {
    const TempFolder folder;
    auto ini = IniDocument::open(folder.write("a.ini", "[A]\r\nName=\xC4\xE0\r\n"), {.codepage = "1251"});
    CHECK(ini.get("A", "Name") == "Да");
    ini.set("A", "Name", "Нет");
    for (const char* value : {"a\nb", "a\n", "a;b", "", "é", "\xFF"}) {
        CHECK_THROWS_WITH(ini.set("A", "Name", value), has("a.ini:2:6"));
    }
    CHECK_THROWS_WITH(ini.set("A", "B=C", "1"), has("a.ini:1"));
    CHECK_THROWS_AS(ini.set("A]", "B", "1"), formats::Error);
    CHECK_THROWS_AS(ini.add_section("A\nB"), formats::Error);
    ini.save(folder.path("b.ini"));
    CHECK(folder.read("b.ini") == "[A]\r\nName=\xCD\xE5\xF2\r\n");
}
