#include "games/cnc/mix_builder.hpp"
#include "games/cnc/mod_files.hpp"

#include <filesystem>

using namespace testing;
using Lines = std::vector<std::string>;

namespace {

std::string tiny_rules(const std::string& houses, const std::string& verses) {
    return "[General]\nName=Tiny\n[Sides]\nGDI=Blue\n[" + houses +
           "]\n0=Blue\n[Blue]\nSide=GDI\n[VehicleTypes]\n0=CART\n"
           "[CART]\nOwner=Blue\nStrength=100\nCost=100\nPrimary=Pop\n"
           "[Pop]\nDamage=5\nProjectile=Pea\nWarhead=Tap\n[Pea]\nInviso=yes\n[Warheads]\n0=Tap\n"
           "[Tap]\nVerses=100%,100%,100%,100%,100%" +
           verses + "\n";
}

const std::string tiny_ts = tiny_rules("Houses", "");
const std::string tiny_yr = tiny_rules("Countries", ",100%,100%,100%,100%,100%,100%");
const std::string bad_gun = "[General]\nName=Mode\n[CART]\nPrimary=NoSuchGun\n";

class WorkingIn {
public:
    explicit WorkingIn(const std::string& folder) { std::filesystem::current_path(folder); }
    WorkingIn(const WorkingIn&) = delete;
    WorkingIn& operator=(const WorkingIn&) = delete;
    ~WorkingIn() {
        std::error_code ignored;
        std::filesystem::current_path(before_, ignored);
    }

private:
    std::filesystem::path before_ = std::filesystem::current_path();
};

// `layout` is the engines and then each file as `name=role`. The folder is spelt in all three ways.
void check_folder(const ModFolder& mod, const Lines& problems, const std::string& layout) {
    const std::filesystem::path folder(mod.path());
    const std::string above = folder.parent_path().string();
    for (const auto& [start, path] : {std::pair<std::string, std::string>{mod.path(), "."},
                                      {above, folder.filename().string()},
                                      {above, mod.path()}}) {
        INFO(path);
        const WorkingIn working(start);
        CHECK(mod.problems({path}) == problems);
        const std::string json = run_ok({"dump", path, "--format", "json"});
        CHECK(
            jq(json,
               R"jq([.mods[].engine, (.files[] | (.file | sub(".*/"; "")) + "=" + .role)] | join(" "))jq") ==
            "\"" + layout + "\"\n");
    }
}

} // namespace

TEST_CASE("A backup of the rules does not take the overlays' base away", "[layout]") {
    const ModFolder mod("--- rulesmd.ini\n" + tiny_yr + "--- backup/rulesmd.ini\n" + tiny_yr +
                        "[CART]\nSecondary=Gone\n--- backup/mode.ini\n" + bad_gun +
                        "--- INI/Game Options/Mode.ini\n" + bad_gun);
    check_folder(mod, {"Mode.ini:4 undefined-type"},
                 "yr Mode.ini=overlay mode.ini=copy rulesmd.ini=copy rulesmd.ini=rules");
    CHECK_THAT(run({"validate", mod.path()}).err, has("--base"));
    CHECK_FALSE(mod.problems({mod.path("backup/rulesmd.ini")}).empty());
    check_schema(run_ok({"dump", mod.path(), "--format", "json"}), "dump-folder");
    CHECK_THAT(run_ok({"dump", mod.path()}), has("  overlay: in the CnCNet client's Game Options folder\n"));
}

TEST_CASE("A game option is known by its folder", "[layout]") {
    const ModFolder mod("--- rulesmd.ini\n" + tiny_yr + "--- backup/rulesmd.ini\n" + tiny_yr +
                        "--- INI/Game Options/NoCart.ini\n[CART]\nTechLevel=-1\nCostt=5\n");
    check_folder(mod, {"NoCart.ini:3 misspelt-key"},
                 "yr NoCart.ini=overlay rulesmd.ini=copy rulesmd.ini=rules");
    const WorkingIn working(mod.path("INI/Game Options"));
    CHECK(mod.problems({"."}) == Lines{"NoCart.ini:3 misspelt-key"});
}

TEST_CASE("The client lays a file over the one that BasedOn names", "[layout]") {
    const ModFolder mod("--- INI/Base/rules.ini\n[INISystem]\nBasedOn=a/rules.ini\n[General]\nName=Child\n"
                        "[VehicleTypes]\nX1=WAGON\n[WAGON]\nOwner=Blue\nStrength=50\nPrimary=Pop\n"
                        "--- INI/Base/a/rules.ini\n" +
                        tiny_ts);
    check_folder(mod, {}, "ts rules.ini=include rules.ini=rules");
    CHECK(only(validate({mod.path()}), "unread-section").empty());
    CHECK(mod.effective("INI/Base/rules.ini", "General", "Name") == "Child@rules.ini:4");
}

TEST_CASE("The client's sources go with the files that it does not expand", "[layout]") {
    const ModFolder mod("--- INI/Base/rules.ini\n" + tiny_ts + "--- INI/rules.ini\n" + tiny_ts +
                        "--- INI/firestrm.ini\n" + bad_gun + "--- Vinifera.dll\nMZ\n");
    check_folder(mod, {"firestrm.ini:4 undefined-type"},
                 "vinifera rules.ini=rules firestrm.ini=expansion rules.ini=copy");
}

TEST_CASE("A map editor's configuration is no overlay", "[layout]") {
    const std::string labels =
        "[Sides]\n0=Blue\n1=Scenery\n[Houses]\n0=Blue\n[CART]\nName=Cart\nOwner=Scenery\n";
    const ModFolder mod("--- INI/rules.ini\n" + tiny_ts + "--- INI/FSR.ini\n" + labels +
                        "--- Map Editor/Config/Labels.ini\n" + labels);
    check_folder(mod, {}, "ts FSR.ini=editor rules.ini=rules Labels.ini=editor");
}

TEST_CASE("A mod may be kept in a folder with a tool's name", "[layout]") {
    const ModFolder mod("--- resources/rules.ini\n" + tiny_ts + "--- resources/mode.ini\n" + bad_gun);
    check_folder(mod, {"mode.ini:4 undefined-type"}, "ts mode.ini=overlay rules.ini=rules");
}

TEST_CASE("An include that nothing names is one finding", "[layout]") {
    const ModFolder mod("--- rulesmd.ini\n" + tiny_yr +
                        "--- extras.ini\n[General]\nName=More\n[Sides]\nGDI=Blue,Red\n[Countries]\n+=Red\n"
                        "[Red]:[Blue]\n[VehicleTypes]\n+=WAGON\n[InfantryTypes]\n+=WALKER\n[BuildingTypes]\n"
                        "+=SHED\n[WAGON]\nOwner=Red\nStrength=1\nPrimary=Pop\n[WALKER]\nStrength=1\n"
                        "[SHED]\nStrength=1\n");
    check_folder(mod, {"extras.ini:1 unincluded-file"}, "yr extras.ini=unincluded rulesmd.ini=rules");
}

TEST_CASE("OPENTS.INI shows the engine, its folders and its file names", "[layout]") {
    const std::string rules = "[Weapons]\n0=Pop\n[Pop]\nBurst=0\n";
    check_folder(ModFolder("--- rules.ini\n" + rules + "--- OPENTS.INI\n[Paths]\nSearchPaths=INI\n"), {},
                 "opents OPENTS.INI=settings rules.ini=rules");
    check_folder(ModFolder("--- Data/rules.ini\n" + rules + "--- More/looks.ini\n[CART]\nVoxel=yes\n" +
                           "--- OPENTS.INI\n[Paths]\nSearchPaths=Data, More\n[Files]\nArt=LOOKS.INI\n"),
                 {}, "opents rules.ini=rules looks.ini=art OPENTS.INI=settings");
}

TEST_CASE("Of rules in archives, those that the game mounts first count", "[layout]") {
    const ModFolder mod("--- Maps/A/B/C/one.map\n" + bad_gun);
    mod.write("expandmd01.mix", plain_mix({{"rulesmd.ini", tiny_yr + "[NoSuchGun]\nDamage=1\n"}}));
    mod.write("expandmd02.mix", plain_mix({{"rulesmd.ini", tiny_yr}}));
    check_folder(mod, {"one.map:4 undefined-type"},
                 "yr one.map=map expandmd01.mix=archive rulesmd.ini=copy expandmd02.mix=archive "
                 "rulesmd.ini=rules");
    CHECK(mod.problems({mod.path("Maps/A/B/C/one.map")}) == Lines{"one.map:4 undefined-type"});
}

TEST_CASE("A tie goes to the rules that have the overlay's sections, and is told", "[layout]") {
    const ModFolder mod("--- a/rules.ini\n[General]\nName=Other\n--- b/rules.ini\n" + tiny_ts +
                        "--- modes/mode.ini\n" + bad_gun);
    check_folder(mod, {"mode.ini:4 undefined-type"},
                 "ts ts rules.ini=rules rules.ini=rules mode.ini=overlay");
    CHECK_THAT(run({"validate", mod.path()}).err, has("as near to " + mod.path("b/rules.ini")));
}

TEST_CASE("A pack with no rules has one engine", "[layout]") {
    const ModFolder mod("--- Maps/one.map\n[Header]\nWidth=50\n--- Maps/two.yrm\n[Basic]\nName=Two\n"
                        "--- INI/Game Options/NoSpy.ini\n[SPY]\nTechLevel=-1\n"
                        "--- INI/Map Code/Plain.ini\n--- Maps/one.ini\n[CoopInfo]\nSides=7,8\n");
    check_folder(mod, {}, "yr NoSpy.ini=overlay Plain.ini=overlay one.ini=client one.map=map two.yrm=map");
}

TEST_CASE("An edit of rules in a subfolder knows the maps of the whole mod", "[layout]") {
    const ModFolder mod("--- INI/rules.ini\n" + tiny_ts +
                        "--- Maps/A/B/one.map\n[Basic]\nName=One\n[CART]\nSecondary=Pop\n");
    const Result result = run({"edit", mod.path("INI/rules.ini"), "--id", "Pop", "--rename", "Bang"});
    CHECK_THAT(result.out + result.err, has("one.map"));
}

TEST_CASE("Every game's folder can be dumped", "[layout]") {
    const std::string json = run_ok({"dump", project_path("samples"), "--format", "json"});
    check_schema(json, "dump-folder");
    CHECK(jq(json, R"([.files[].role] | contains(["rules", "world", "map"]))") == "true\n");
    const auto mods_with = [&](const std::string& role) {
        return jq(json, "[.files[] | select(.role == \"" + role +
                            "\") | .mod | split(\"/\") | last] | unique | .[]");
    };
    CHECK_THAT(mods_with("world"), has("gothic-gate"));
    CHECK(mods_with("script") == mods_with("world"));
    CHECK_THAT(mods_with("map"), has("quake-lift"));
}
