#include "support/support.hpp"
#include "workspace/settings.hpp"

using namespace formats;
using namespace testing;
using Names = std::vector<std::string>;

namespace {

Settings read(std::string text) {
    return read_settings(make_source("mod/modfile.ini", std::move(text)), {"ts", "yr"});
}

} // namespace

TEST_CASE("settings are read as people write them", "[workspace]") {
    const Settings settings =
        read("\xEF\xBB\xBF; " + std::string(400, '-') +
             "\r\n[modfile]\r\n  Engine = YR ; why\r\n  game-dir = \"..\\Red Alert\"\r\n"
             "exclude = old, maps/*.map\r\n[checks]\r\nkey-case = off\r\nbad-number=Error\r\n"
             "[worlds]\r\nmine = a.zen\r\nmine = b.zen");
    CHECK(settings.engine == "yr");
    CHECK(settings.game_dirs == Names{"mod/../Red Alert"});
    REQUIRE(settings.checks.size() == 2);
    CHECK(!settings.checks[0].severity);
    CHECK(settings.checks[1].severity == Severity::error);
    CHECK(settings.world_groups.at(0).patterns == Names{"a.zen", "b.zen"});

    CHECK(matches_path(settings, settings.excludes, "mod/ini/OLD/rules.ini"));
    CHECK(matches_path(settings, settings.excludes, "mod/maps/one.map"));
    CHECK(!matches_path(settings, settings.excludes, "mod/ini/maps/one.map"));
    CHECK(!matches_path(settings, settings.excludes, "mod/gold/rules.ini"));
}

TEST_CASE("a setting may be quoted or have a # comment", "[workspace]") {
    CHECK(read("engine = \"ts\"  # for now").engine == "ts");
    CHECK(read("game-dir = Red Alert #2").game_dirs == Names{"mod/Red Alert #2"});
    CHECK(read("exclude = \"old maps\", \"backup\"").excludes == Names{"old maps", "backup"});
}

TEST_CASE("a setting that cannot be followed is an error with its line", "[workspace]") {
    CHECK_THROWS_WITH(read("\nengin = ts"),
                      "mod/modfile.ini:2: unknown setting 'engin': did you mean 'engine'?");
    CHECK_THROWS_WITH(read("engine = ra3"), has("unknown engine 'ra3': expected ts or yr"));
    CHECK_THROWS_WITH(read("[chekcs]\na = off"), has("did you mean 'checks'?"));
    CHECK_THROWS_WITH(read("[checks]\na = fatal"), has("unknown severity 'fatal'"));
    CHECK_THROWS_WITH(read("engine ts"), has(":1: expected [section] or name = value, found 'engine ts'"));
    CHECK_THROWS_WITH(read("engine = ts\nexclude = " + std::string(300, 'x')),
                      has(":2: expected a line of at most"));
}
