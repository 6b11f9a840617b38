#include "support/small_mod.hpp"
#include "support/support.hpp"

using namespace testing;
using Names = std::vector<std::string>;

TEST_CASE("many files convert into a mirrored folder and back", "[cli]") {
    const TempFolder mod;
    mod.write("rules.ini", small_rules());
    mod.write("Мод ż/[art].ini", "[PLANT]\r\nFoundation=2x2\r\n");
    mod.write("notes.txt", "hello");
    const TempFolder json;
    run_ok({"convert", mod.path(), "--to", "json", "--out-dir", json.path()});
    CHECK(json.names() == Names{"rules.ini.json", "Мод ż/[art].ini.json"});

    const TempFolder back;
    run_ok({"convert", json.path(), "--to", "original", "--out-dir", back.path()});
    CHECK(back.read("rules.ini") == small_rules());
    CHECK(back.read("Мод ż/[art].ini") == mod.read("Мод ż/[art].ini"));
}

TEST_CASE("a collision is refused before anything is written", "[cli]") {
    const TempFolder folder;
    folder.write("a/rules.ini", small_rules());
    folder.write("b/RULES.INI", small_rules());
    const Result result =
        run({"convert", folder.path("*/*.ini"), "--to", "json", "--out-dir", folder.path("out")});
    CHECK(result.status == 2);
    CHECK_THAT(result.err, has("would be written here"));
    CHECK(folder.names().size() == 2);
}

TEST_CASE("two inputs from a shell's wildcard are not taken for IN and OUT", "[cli]") {
    const TempFolder folder;
    const std::string rules = folder.write("rules.ini", small_rules());
    const Result result = run({"convert", rules, folder.write("sound.ini", "[A]\n"), "--to", "json"});
    CHECK(result.status == 2);
    CHECK_THAT(result.err, has("add --out-dir DIR"));
    CHECK(folder.read("sound.ini") == "[A]\n");
    CHECK_THAT(run({"convert", rules, folder.path()}).err, has("found a folder"));
}

TEST_CASE("one bad file does not stop a batch, and the status tells", "[cli]") {
    const TempFolder mod;
    mod.write("a.zen", "ZenGin Archive\nver 1\n");
    mod.write("rules.ini", small_rules());
    const TempFolder out;
    const Result result = run({"convert", mod.path(), "--to", "json", "--out-dir", out.path()});
    CHECK(result.status == 2);
    CHECK_THAT(result.err, has("a.zen:"));
    CHECK(out.names() == Names{"rules.ini.json"});
}

TEST_CASE("bad JSON leaves the old output whole", "[cli]") {
    const auto [json, message] = GENERATE(table<std::string, std::string>({
        {"", "found the end of the file"},
        {"[]", "expected an object, found an array"},
        {R"({"version": 2, "format": "ini"})", ".version: error: expected version 1"},
        {R"({"version": 1, "format": "inni"})", "did you mean 'ini'?"},
        {R"({"version": 1, "format": "ini", "sections": 5})", ".sections: error: expected an array, found 5"},
    }));
    const TempFolder folder;
    const Result result = run({"convert", folder.write("in.json", json), folder.write("rules.ini", "old")});
    CHECK(result.status == 2);
    CHECK_THAT(result.err, has(message));
    CHECK(folder.read("rules.ini") == "old");
    CHECK(folder.names().size() == 2);
}

TEST_CASE("a conversion that does not exist lists those that do", "[cli]") {
    const TempFolder folder;
    const std::string rules = folder.write("rules.ini", small_rules());
    CHECK_THAT(run({"convert", rules, folder.path("rules.zen")}).err, has("to 'zen': expected json, ini"));
    CHECK_THAT(run({"convert", rules, folder.path("a.json"), "--encoding", "ascii"}).err,
               has("--encoding cannot be used"));
    CHECK(folder.names().size() == 1);
}
