#include "support/catch.hpp"
#include "support/support.hpp"

namespace {

using namespace testing;

struct RefsMod {
    TempFolder folder;

    RefsMod() {
        folder.write_files(
            "--- rules.ini\n[VehicleTypes]\n0=OX\n[Warheads]\n0=AP\n1=HE\n[OX]\nTurret=yes\nPrimary=Horn\n"
            "[Horn]\nWarhead=AP\n[Spare]\nDamage=1\nWarhead=HE\n[AP]\nSpread=1\n[HE]\nSpread=2\n"
            "--- art.ini\n[OX]\nVoxel=yes\n[YAK]\nVoxel=yes\n");
        const std::string model = read_bytes(project_path("samples/ts-outpost/clean/SCOUT.VXL"));
        for (const char* name : {"OX.VXL", "OXTUR.VXL", "YAK.VXL"}) {
            folder.write(name, model);
        }
    }

    [[nodiscard]] Result refs(std::vector<std::string> options) const {
        options.insert(options.begin(), {"refs", folder.path()});
        return run(options);
    }

    /// The ids of the symbols that the mod defines.
    [[nodiscard]] std::string ids(std::vector<std::string> options) const {
        options.emplace_back("--format=json");
        return jq(refs(options).out, R"([.symbols[] | select(.definitions != []) | .id] | sort | join(" "))");
    }
};

} // namespace

TEST_CASE("refs gives a name's definition and every use, by line", "[refs]") {
    const Result result = RefsMod().refs({"--id", "ap", "--format", "json"});
    check_schema(result.out, "refs");
    CHECK(
        jq(result.out,
           R"jq(.symbols[0] | "\(.kind) \(.definitions[0].line) \([.references[] | "\(.line) \(.record)"] | join(", "))")jq") ==
        "\"WarheadType 14 4 Warheads, 10 Horn\"\n");
}

TEST_CASE("refs --uses follows implied names, and others to a depth", "[refs]") {
    const RefsMod mod;
    CHECK(mod.ids({"--id", "OX", "--kind", "vehicle", "--uses"}) == "\"Horn OX OX.VXL OXTUR.VXL\"\n");
    CHECK(mod.ids({"--id", "OX", "--kind", "vehicle", "--uses", "--depth", "2"}) ==
          "\"AP Horn OX OX.VXL OXTUR.VXL\"\n");
    CHECK_THAT(mod.refs({"--id", "Horn", "--uses", "--format", "dot"}).out,
               has(R"("Horn\nWeaponType" -> "AP\nWarheadType" [label="Warhead"];)"));
}

TEST_CASE("refs --unused lists what only unused things reach", "[refs]") {
    CHECK(RefsMod().ids({"--unused"}) == "\"HE Spare YAK YAK.VXL\"\n");
}

TEST_CASE("refs does not take a misspelt name for an unused one", "[refs]") {
    const Result result = RefsMod().refs({"--id", "Horm"});
    CHECK(result.status == 2);
    CHECK_THAT(result.err, has("did you mean 'Horn'?"));
}
