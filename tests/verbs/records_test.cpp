#include "support/small_mod.hpp"
#include "support/support.hpp"

using namespace testing;

namespace {

std::string ids_where(std::vector<std::string> selection) {
    const TempFolder folder;
    const std::string rules = small_rules() + "Crewed=yes\nOwner=GDI,Nod\nArmor=wood\n";
    selection.insert(selection.begin(), {"query", folder.write("rules.ini", rules), "--format", "json"});
    return jq(run_ok(selection), "[.records[].id] | join(\" \")");
}

struct Merging {
    Result result;
    std::string bytes;
};

Merging merge_rules(const std::string& ours, const std::string& theirs,
                    const std::string& option = "--format=text") {
    const TempFolder folder;
    // Named as git names its temporary copies.
    const Result result =
        run({"merge", folder.write(".merge_file_a", small_rules()), folder.write(".merge_file_b", ours),
             folder.write(".merge_file_c", theirs), "-o", folder.write("out", "untouched"), option});
    return {result, folder.read("out")};
}

} // namespace

TEST_CASE("selections compare by type", "[query]") {
    CHECK(ids_where({"--where", "Cost>=300", "--where", "Cost<900"}) == "\"PLANT\"\n");
    CHECK(ids_where({"--where", "cost!=300"}) == "\"TOWER\"\n");
    CHECK(ids_where({"--where", "Crewed=true", "--where", "Owner=nod", "--where", "Armor~w*"}) ==
          "\"TOWER\"\n");
    CHECK(ids_where({"--kind", "technotype", "--where", "Armor="}) == "\"PLANT\"\n");
    CHECK(ids_where({"--id", "p*", "--id", "General"}) == "\"General PLANT\"\n");
}

TEST_CASE("a query that finds nothing says why", "[query]") {
    const TempFolder folder;
    const std::string rules = folder.write("rules.ini", small_rules());
    const Result result = run({"query", rules, "--kind", "BuldingType", "--format", "json"});
    CHECK(result.status == 0);
    CHECK_THAT(result.err, has("did you mean 'BuildingType'?"));
    CHECK_THAT(run({"query", rules, "--where", "Cost>cheap"}).err, has("expected a number after >"));
    check_schema(run_ok({"query", rules, "--format", "json"}), "query");
}

TEST_CASE("scaled integers round to nearest, and records without the field are counted", "[edit]") {
    const TempFolder folder;
    const std::string rules = folder.write("rules.ini", replaced(small_rules(), "Strength=700\n", ""));
    const Result result = run({"edit", rules, "--kind", "BuildingType", "--scale", "Strength=1.1",
                               "--in-place", "--format", "json"});
    CHECK_THAT(result.err, has("skipped 1 of 2 records"));
    // 55 x 1.1 = 60.5
    CHECK(folder.read("rules.ini") == replaced(replaced(small_rules(), "Strength=700\n", ""), "=55", "=61"));
    check_schema(result.out, "diff");
}

TEST_CASE("when one line of a script fails, no file changes", "[edit]") {
    const auto [line, message] = GENERATE(table<std::string, std::string>({
        {"--id TOWR --set Cost=1", "did you mean 'TOWER'?"},
        {"--id TOWER --set Cost=cheap", "expected a whole number, found 'cheap'"},
        {"--id TOWER --scale Cost=1e9", "expected a whole number from"},
        {"--id TOWER --scale Strenght=2", "did you mean 'Strength'?"},
        {"--id TOWER --sett Cost=1", "did you mean '--set'?"},
        {"--id 'TOWER --delete", "expected a closing '"},
        {"--delete", "needs a selection"},
    }));
    const TempFolder folder;
    const std::string script = folder.write("edits.txt", "--id PLANT --set Cost=1\r\n\r\n" + line);
    const Result result =
        run({"edit", folder.write("rules.ini", small_rules()), "--script", script, "--in-place"});
    CHECK(result.status == 2);
    CHECK_THAT(result.err, has("edits.txt:3: error: "));
    CHECK_THAT(result.err, has(message));
    CHECK(folder.read("rules.ini") == small_rules());
}

TEST_CASE("an id that names nothing is pointed out, even when another does", "[edit]") {
    const TempFolder folder;
    const Result result = run({"edit", folder.write("rules.ini", small_rules()), "--id", "PLANT", "--id",
                               "TOWR", "--set", "Cost=1"});
    CHECK(result.status == 0);
    CHECK_THAT(result.err, has("unknown id 'TOWR': did you mean 'TOWER'?"));
}

TEST_CASE("a preview writes nothing, and -o leaves the original alone", "[edit]") {
    const TempFolder folder;
    const std::string rules = folder.write("rules.ini", small_rules());
    CHECK_THAT(run_ok({"edit", rules, "--id", "TOWER", "--add", "Cost=-100"}), has("~ Cost: 900 -> 800"));
    run_ok({"edit", rules, "--id", "TOWER", "--add", "Cost=-100", "--scale", "Cost=50%", "-o",
            folder.path("new.ini")});
    CHECK(folder.read("rules.ini") == small_rules());
    CHECK(folder.read("new.ini") == replaced(small_rules(), "900", "400"));
}

TEST_CASE("folders are compared file by file, in any letter case", "[diff]") {
    const TempFolder folder;
    folder.write_files("--- a/RULES.INI\n" + small_rules() +
                       "--- a/gone.txt\nx\n--- a/same.shp\nx\n--- a/other.shp\nx\n" +
                       "--- b/rules.ini\n; comment\n" + replaced(small_rules(), "Cost=900", "Cost = 950") +
                       "--- b/same.shp\nx\n--- b/other.shp\ny\n");
    const Result result = run({"diff", folder.path("a"), folder.path("b"), "--format", "json"});
    CHECK(result.status == 1);
    CHECK(jq(result.out, R"jq([.changes[] | "\(.op) \(.record) \(.old) \(.new)"] | join("; "))jq") ==
          "\"remove gone.txt null null; change other.shp null null; change TOWER 900 950\"\n");
}

TEST_CASE("--tolerance hides float noise", "[diff]") {
    const TempFolder folder;
    const std::string world = project_path("samples/gothic-gate/clean/worlds/GATE.ZEN");
    run_ok({"edit", world, "--id", "GATE", "--move", "0.004,0,0", "-o", folder.path("new.zen")});
    CHECK(run({"diff", world, folder.path("new.zen")}).status == 1);
    CHECK(run({"diff", world, folder.path("new.zen"), "--tolerance", "0.01"}).status == 0);
}

TEST_CASE("a conflict names both values and picks no side unless asked", "[merge]") {
    const std::string ours = replaced(small_rules(), "900", "950");
    const std::string theirs = replaced(replaced(small_rules(), "900", "800"), "=55", "=60");
    const Merging refused = merge_rules(ours, theirs);
    CHECK(refused.result.status == 1);
    CHECK(refused.result.out == "conflict: TOWER: Cost\n  base:   900\n  ours:   950\n  theirs: 800\n");
    CHECK(refused.bytes == "untouched");
    CHECK(merge_rules(ours, theirs, "--theirs").bytes == theirs);
    CHECK(merge_rules(ours, theirs, "--ours").bytes == replaced(ours, "=55", "=60"));
    check_schema(merge_rules(ours, theirs, "--format=json").result.out, "merge");
}

TEST_CASE("changing what the other side deleted is a conflict", "[merge]") {
    const std::string changed = replaced(small_rules(), "900", "950");
    const std::string deleted = replaced(small_rules(), "[TOWER]\nCost=900\nStrength=700\n", "");
    CHECK_THAT(merge_rules(changed, deleted).result.out, has("ours:   changed: Cost=950\n  theirs: deleted"));
    CHECK_THAT(merge_rules(deleted, changed, "--theirs").bytes, has("[TOWER]\nCost=950"));
}

TEST_CASE("their comments come along", "[merge]") {
    const auto ours = [](const std::string& text) { return replaced(text, "Strength=55", "Strength=60"); };
    const std::string theirs = replaced(replaced(small_rules(), "300 ; cheap", "350 ; was too cheap"),
                                        "[TOWER]", "; Defences\n[TOWER]");
    CHECK(merge_rules(ours(small_rules()), theirs).bytes == ours(theirs));
}
