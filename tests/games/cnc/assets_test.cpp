#include "games/cnc/layout/assets.hpp"

#include "base/report.hpp"

#include "codecs/archive/mix_database.hpp"
#include "games/cnc/mix/mix_format.hpp"
#include "workspace/workspace.hpp"

#include "games/cnc/mix_builder.hpp"

using namespace formats;
using namespace testing;
using cnc::Engine;

namespace {

struct Install {
    FileIndexPtr assets(std::optional<Engine> engine = Engine::ts, std::string_view rules_folder = "mod") {
        return cnc::assets_in({workspace, settings, notices}, folder.path(rules_folder), engine);
    }

    std::string content(std::string_view name, std::optional<Engine> engine = Engine::ts) {
        const auto path = assets(engine)->find(name);
        return path ? std::string(workspace.read(*path).bytes) : "not found";
    }

    void give_game_dir() { settings.game_dirs = {folder.path("game")}; }

    TempFolder folder;
    Settings settings;
    Notices notices;
    Workspace workspace{Registry{&cnc::mix_format()}};
};

} // namespace

TEST_CASE_METHOD(Install, "loose files win, then archives in the order that they are mounted", "[assets]") {
    give_game_dir();
    folder.write("mod/A.VXL", "loose");
    folder.write("mod/expand01.mix", plain_mix({{"a.vxl", "01"}, {"b.vxl", "01"}, {"c.vxl", "01"}}));
    folder.write("game/EXPAND02.MIX", plain_mix({{"a.vxl", "02"}, {"b.vxl", "02"}}));
    folder.write("mod/ecache99.mix", plain_mix({{"c.vxl", "ecache"}, {"d.vxl", "ecache"}}));
    folder.write("mod/aaa.mix", plain_mix({{"e.vxl", "other"}, {"f.vxl", "other"}}));
    folder.write("game/TIBSUN.MIX",
                 plain_mix({{"local.mix", plain_mix({{"d.vxl", "game"}, {"e.vxl", "game"}})}}));

    CHECK(content("a.vxl") == "loose");
    CHECK(content("B.VXL") == "02");
    CHECK(content("c.vxl") == "01");
    CHECK(content("d.vxl") == "ecache");
    CHECK(content("e.vxl") == "game");
    CHECK(content("f.vxl") == "other");
    CHECK(content("g.vxl") == "not found");
}

TEST_CASE_METHOD(Install, "Yuri's Revenge mounts its own archives before Red Alert 2's", "[assets]") {
    folder.write("mod/ra2.mix", plain_mix({{"local.mix", plain_mix({{"a.vxl", "ra2"}})}}));
    folder.write("mod/ra2md.mix", plain_mix({{"localmd.mix", plain_mix({{"a.vxl", "yr"}})}}));
    CHECK(content("a.vxl", Engine::phobos) == "yr");
    CHECK(content("a.vxl", Engine::ra2) == "ra2");
    CHECK(content("a.vxl", std::nullopt) == "yr");
}

TEST_CASE_METHOD(Install, "with no rules, the archives that are there settle the order", "[assets]") {
    // Tiberian Sun mounts ECACHE before CACHE, and Red Alert 2 after it.
    folder.write("mod/cache.mix", plain_mix({{"unittem.pal", "cache"}}));
    folder.write("mod/ecache01.mix", plain_mix({{"unittem.pal", "ecache"}}));
    CHECK(content("unittem.pal", std::nullopt) == "ecache");
    workspace.stage(folder.path("mod/ra2.mix"), plain_mix({{"a.vxl", ""}}));
    CHECK(content("unittem.pal", std::nullopt) == "cache");
}

// Vinifera_Init_Secondary_Mixfiles in Vinifera's initext_hooks.cpp.
TEST_CASE_METHOD(Install, "Vinifera mounts GENERIC and ISOGEN before CONQUER", "[assets]") {
    give_game_dir();
    folder.write("mod/generic.mix", plain_mix({{"a.vxl", "generic"}}));
    folder.write("mod/isogen.mix", plain_mix({{"a.vxl", "isogen"}, {"b.vxl", "isogen"}}));
    folder.write("game/conquer.mix", plain_mix({{"a.vxl", "conquer"}, {"b.vxl", "conquer"}}));
    CHECK(content("a.vxl", Engine::vinifera) == "generic");
    CHECK(content("b.vxl", Engine::vinifera) == "isogen");
    CHECK(content("a.vxl", Engine::ts) == "conquer");
}

TEST_CASE_METHOD(Install, "a copy of the game inside the mod does not replace the mod's files", "[assets]") {
    settings.game_dirs = {folder.path("mod/../mod/game")};
    folder.write("mod/game/a.vxl", "game");
    folder.write("mod/voxels/tanks/a.vxl", "mod");
    CHECK(content("a.vxl") == "mod");
}

TEST_CASE_METHOD(Install, "an archive is opened again only when it is staged itself", "[assets]") {
    const std::string mix = folder.write("mod/expand01.mix", plain_mix({{"a.vxl", "old"}}));
    const auto opened = workspace.container(mix);
    workspace.stage(folder.path("mod/rules.ini"), "[General]");
    CHECK(content("a.vxl") == "old");
    CHECK(workspace.container(mix) == opened);
    workspace.stage(folder.path("mod/../mod/expand01.mix"), plain_mix({{"a.vxl", "new"}}));
    CHECK(content("a.vxl") == "new");
}

TEST_CASE_METHOD(Install, "a mod's archive replaces the game's of the same name", "[assets]") {
    give_game_dir();
    folder.write("mod/expand01.mix", plain_mix({{"a.vxl", "mod"}}));
    folder.write("game/EXPAND01.MIX", plain_mix({{"b.vxl", "game"}}));
    CHECK(content("b.vxl") == "not found");
}

TEST_CASE_METHOD(Install, "the whole mod is searched from its INI folder or from inside an archive",
                 "[assets]") {
    folder.write("mod/INI/Rules.ini", "");
    folder.write("mod/voxels/tanks/a.vxl", "A");
    folder.write("mod/MIX/expand01.mix", plain_mix({{"b.vxl", "B"}}));
    CHECK(assets(Engine::ts, "mod/INI")->find("A.vxl") == folder.path("mod/voxels/tanks/a.vxl"));
    CHECK(assets(Engine::ts, "mod/INI")->find("B.VXL") == folder.path("mod/MIX/expand01.mix/b.vxl"));
    CHECK(assets(Engine::ts, "mod/MIX/expand01.mix")->find("a.vxl"));
}

TEST_CASE_METHOD(Install, "absence is certain only with the game's files, all readable", "[assets]") {
    folder.write("game/movies01.mix", "");
    CHECK_FALSE(assets()->has_game_files());
    give_game_dir();
    CHECK(assets()->has_game_files());

    folder.write("other/tibsun.mix", "Not an archive");
    const FileIndexPtr damaged = assets(Engine::ts, "other");
    CHECK_FALSE(damaged->has_game_files());
    CHECK_THAT(damaged->unreadable().at(0), has("tibsun.mix"));
}

TEST_CASE_METHOD(Install, "near names have the same extension", "[assets]") {
    const std::string database = archive::write_mix_database({{"Mammoth.vxl", "removed.vxl"}});
    folder.write("mod/expand01.mix", plain_mix({{"mammoth.vxl", ""}, {"local mix database.dat", database}}));
    folder.write("mod/bulldog.vxl", "");
    CHECK(assets()->near_name("BULDOG.VXL") == "bulldog.vxl");
    CHECK(assets()->near_name("MAMOTH.VXL") == "Mammoth.vxl");
    CHECK_FALSE(assets()->near_name("BULLDOG.HVA"));
    CHECK_FALSE(assets()->near_name("REMOVE.VXL"));
}
