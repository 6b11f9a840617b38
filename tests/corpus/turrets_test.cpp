#include "base/io/files.hpp"
#include "base/io/paths.hpp"
#include "base/text/table_reader.hpp"
#include "support/support.hpp"

#include <algorithm>

using namespace formats;
using namespace testing;

TEST_CASE("turrets agrees with the table of real buildings", "[corpus][turret-corpus]") {
    const auto root = corpus("westwood-ini");
    if (!root) {
        return;
    }
    TableReader table(read_file(*root + "/expected-turrets.tsv"));
    table.next_row();
    std::string loaded;
    std::vector<JsonDocument> listings;
    while (table.next_row()) {
        const std::string path = join_path(*root, table.cell(0));
        if (path != loaded) {
            // The table lists an expansion right after its base.
            const bool is_expansion = file_name(path) == "FIRESTRM.INI" || file_name(path) == "Enhance.ini";
            listings.push_back(
                run({"turrets", is_expansion ? loaded : path, path, "--format", "json"}).json());
            loaded = path;
        }
        INFO(path << ": " << table.cell(1));
        const auto sets = listings.back().root().at("turrets").items();
        const auto set = std::ranges::find_if(
            sets, [&](const JsonValue& item) { return item.at("id").string() == table.cell(1); });
        REQUIRE(set != sets.end());
        std::size_t column = 3;
        for (const JsonValue& part : {set->at("anim"), set->at("turret"), set->at("barrel")}) {
            const JsonValue name = part.is(JsonValue::Type::object) ? part.at("file") : part;
            CHECK((name.is(JsonValue::Type::null) ? "-" : name.string()) == table.cell(column++));
        }
    }
}

TEST_CASE("real numbered turrets and a real early TUR are found", "[corpus][turret-corpus]") {
    if (const auto root = corpus("westwood-ini")) {
        CHECK(jq(run_ok({"turrets", *root + "/yr-stupidox", "--format", "json"}),
                 "[.turrets[] | select(.body.file == \"TURRETTNKD.VXL\")][0] | "
                 "[.turret, .numbered[].turret] | map(select(.status == \"found\")) | length") == "10\n");
        const auto early = only(validate({*root + "/yr-emergency-condition/rulesmd.ini"}), "early-tur");
        CHECK(std::ranges::any_of(early, [](const Finding& finding) { return finding.place.line == 56763; }));
    }
}
