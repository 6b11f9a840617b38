#include "base/report.hpp"
#include "games/cnc/ini/ini_format.hpp"
#include "games/cnc/mod_files.hpp"
#include "workspace/records.hpp"

#include <map>

using namespace formats;
using namespace testing;

namespace {

const std::string scout_mod =
    "--- rulesmd.ini\n[#include]\n0=more.ini\n[VehicleTypes]\n7=SCOUT\n+=JEEP\n+=VAN\n"
    "[SCOUT]\nCost=$10\nCrusher=y\nWeight=50%\nArmor=LIGHT\nOwner=A,B\nHorn=loud\n[JEEP]:[SCOUT]\nSight=2\n"
    "--- more.ini\n[SCOUT]\nCost=20\n--- artmd.ini\n[SCOUT]\nVoxel=yes\n";

std::unique_ptr<RecordView> view_of(const std::string& path, Scope scope) {
    Workspace workspace({&cnc::ini_format()});
    Notices notices;
    const Settings settings;
    const Input input{.path = path, .format = &cnc::ini_format(), .is_named = true};
    auto views = cnc::ini_format().records({workspace, settings, notices}, {&input, 1}, scope);
    REQUIRE(views.size() == 1);
    return std::move(views.front());
}

std::map<std::string, Field> fields_of(const RecordView& view, std::string_view id) {
    std::map<std::string, Field> fields;
    for (const Field& field : view.fields(records_with_id(view.records(), id).at(0))) {
        REQUIRE(fields.emplace(field.name, field).second);
    }
    return fields;
}

} // namespace

TEST_CASE("The records of an INI file are its sections as written", "[ini]") {
    const ModFolder mod(scout_mod);
    const auto view = view_of(mod.path("rulesmd.ini"), Scope::files);
    REQUIRE(view->records().size() == 4);
    CHECK(view->records()[2].kinds ==
          std::vector<std::string>{"VehicleType", "TechnoType", "ObjectType", "AbstractType"});

    const auto scout = fields_of(*view, "SCOUT");
    CHECK(scout.size() == 6);
    CHECK(*scout.at("Cost").value.as<std::int64_t>() == 16);
    CHECK(scout.at("Cost").spelling == "$10");
    CHECK(scout.at("Cost").place.line == 8);
    CHECK(*scout.at("Crusher").value.as<bool>());
    CHECK(*scout.at("Weight").value.as<double>() == 0.5);
    CHECK(*scout.at("Armor").value.as<std::string>() == "light");
    CHECK(scout.at("Owner").value.as<Value::List>()->size() == 2);
    CHECK(*scout.at("Horn").value.as<std::string>() == "loud");

    CHECK(fields_of(*view, "JEEP").size() == 2);
    CHECK(to_string(fields_of(*view, "JEEP").at("[parent]").value) == "SCOUT");
    CHECK(to_string(fields_of(*view, "VehicleTypes").at("items").value) == "SCOUT,JEEP,VAN");
    CHECK(view->field_type(1, "items")->merges_by_item);
    CHECK(view->field_type(2, "Strength")->kind == FieldType::Kind::integer);
    CHECK(view_of(mod.path("more.ini"), Scope::files)->records().at(0).kinds.front() == "VehicleType");
}

TEST_CASE("The records of a mod are its types with their effective values", "[ini]") {
    const ModFolder mod(scout_mod);
    const auto view = view_of(mod.path("rulesmd.ini"), Scope::mod);
    const auto scout = fields_of(*view, "SCOUT");
    CHECK(*scout.at("Cost").value.as<std::int64_t>() == 20);
    CHECK_THAT(scout.at("Cost").place.file, has("more.ini"));
    CHECK_THAT(scout.at("Voxel").place.file, has("artmd.ini"));
    CHECK(scout.at("Selectable").place.file.empty());
    CHECK(*fields_of(*view, "JEEP").at("Cost").value.as<std::int64_t>() == 16);
    CHECK(fields_of(*view, "VAN").contains("Selectable"));
}

TEST_CASE("dump summarises a rules file, and shows a building's typed values", "[ini]") {
    const std::string rules = project_path("samples/ts-outpost/clean/rules.ini");
    CHECK_THAT(run_ok({"dump", rules}), has("Tiberian Sun") && has("BuildingType") && has("DYNAMO OUTPOST"));
    CHECK_THAT(run_ok({"dump", rules, "--id", "outpost"}),
               has("rules.ini:70") && has("OUTPTUR") && has("art.ini:10"));
    CHECK_THAT(run({"dump", rules, "--id", "OUTPOTS"}).err, has("OUTPOST"));

    const std::string summary = run_ok({"dump", rules, "--format", "json"});
    CHECK(jq(summary, R"(.types.WeaponType == ["OutpostGun", "ScoutGun"])") == "true\n");
    check_schema(summary, "dump-ini");
    check_schema(run_ok({"dump", rules, "--id", "OUTPOST", "--format", "json"}), "dump-ini");
}
