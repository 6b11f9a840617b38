#include "workspace/workspace.hpp"

#include "base/io/paths.hpp"
#include "base/text/text.hpp"
#include "support/support.hpp"
#include "workspace/settings.hpp"
#include <formats/validate.hpp>

#include <algorithm>
#include <filesystem>
#include <fmt/format.h>
#include <map>
#include <random>

using namespace formats;
using namespace testing;

namespace {

using Texts = std::vector<std::string>;

/// The current folder, for as long as it lives.
class CurrentFolder {
public:
    explicit CurrentFolder(const std::string& folder) { std::filesystem::current_path(folder); }
    CurrentFolder(const CurrentFolder&) = delete;
    CurrentFolder& operator=(const CurrentFolder&) = delete;
    ~CurrentFolder() {
        std::error_code ignored;
        std::filesystem::current_path(before_, ignored);
    }

private:
    std::filesystem::path before_ = std::filesystem::current_path();
};

/// All that a run says.
Texts results_of(Project& project, const TempFolder& mod) {
    const Outcome outcome = formats::validate(project, {.paths = {mod.path()}}).outcome;
    Texts texts;
    for (const Finding& finding : outcome.findings) {
        texts.push_back(fmt::format("{}:{} {} {} {}", finding.place.file, finding.place.line,
                                    to_string(finding.severity), finding.check,
                                    finding.message + finding.help));
    }
    for (const std::string& path : outcome.checked) {
        texts.push_back("checked " + path);
    }
    for (const Remark& remark : outcome.not_run) {
        texts.push_back("not run " + remark.subject);
    }
    for (const Detection& detection : outcome.engines) {
        texts.push_back("engine " + detection.engine);
    }
    std::ranges::sort(texts);
    return texts;
}

/// The JSON report of a run in a folder.
std::string results_in(const std::string& folder, const std::string& mod, const std::string& game_dir) {
    const CurrentFolder current(folder);
    Texts arguments{"validate", mod, "--format", "json"};
    if (!game_dir.empty()) {
        arguments.insert(arguments.end(), {"--game-dir", game_dir});
    }
    const Result result = run(arguments);
    REQUIRE(result.status != 2);
    // Each path is cut down to its last name, and lists are sorted again, since they go by path.
    return jq(result.out, R"(walk(if type == "string" then gsub("[^ ]*/"; "")
                                      elif type == "array" then sort else . end))");
}

/// Drops a line, or spoils one of its letters.
std::string with_slip(std::string text, std::mt19937& random) {
    const std::size_t at = random() % text.size();
    if (random() % 2 == 0) {
        const std::size_t start = text.rfind('\n', at) + 1;
        return text.erase(start, text.find('\n', start) - start);
    }
    const auto letter = std::find_if(text.begin() + static_cast<std::ptrdiff_t>(at), text.end(), is_letter);
    if (letter != text.end()) {
        *letter = 'Q';
    }
    return text;
}

} // namespace

TEST_CASE("a staged file is listed and found, with its folders, until it is unstaged", "[project]") {
    const TempFolder folder;
    const std::string old = folder.write("m.txt", "disk");
    Workspace workspace({});
    const std::vector<FolderEntry>& held = workspace.list(folder.path());
    workspace.stage(folder.path("a/New.txt"), "new");
    workspace.stage(old, "staged");
    CHECK(workspace.walk(folder.path()) == Texts{folder.path("a/New.txt"), old});
    CHECK(workspace.find(folder.path(), "A\\new.TXT") == folder.path("a/New.txt"));
    CHECK(workspace.kind(folder.path("a")) == FileKind::folder);
    CHECK(held.at(0).name == "m.txt");

    workspace.unstage(folder.path("./a/New.txt"));
    workspace.unstage(old);
    CHECK(workspace.walk(folder.path()) == Texts{old});
    CHECK(workspace.kind(folder.path("a")) == FileKind::missing);
    CHECK(workspace.read(old).bytes == "disk");
}

TEST_CASE("a model is loaded again when what it may have read is staged", "[project]") {
    const TempFolder folder;
    const std::string path = folder.write("a.txt", "old");
    Workspace workspace({});
    const auto load = [&] { return std::string(workspace.read(path).bytes); };
    const auto of_any = workspace.model<std::string>("any", load);
    const auto of_one = workspace.model_of<std::string>({path}, "one", load);
    CHECK(workspace.model<std::string>("any", load) == of_any);
    CHECK(*workspace.model<int>("any", [] { return 7; }) == 7);

    workspace.stage(folder.path("b.txt"), "");
    CHECK(workspace.model<std::string>("any", load) != of_any);
    CHECK(workspace.model_of<std::string>({path}, "one", load) == of_one);
    workspace.stage(folder.path("./a.txt"), "new");
    CHECK(*workspace.model_of<std::string>({path}, "one", load) == "new");
    CHECK(*of_one == "old");
}

TEST_CASE("whose a file is does not depend on spelling", "[project]") {
    const TempFolder folder;
    folder.write("mod/game/Mods/inner/a.ini", "");
    const CurrentFolder current(folder.path());
    Workspace workspace({});
    Settings settings;
    for (const std::string& game : Texts{"mod/game", "mod/../mod/game", folder.path("mod/game")}) {
        settings.game_dirs = {game};
        CHECK(workspace.is_game_file(settings, "mod", "mod/game/a.mix/b.vxl"));
        CHECK_FALSE(workspace.is_game_file(settings, "mod", "mod/gamer.ini"));
        CHECK_FALSE(workspace.is_game_file(settings, "mod", "mod/game/../a.ini"));
        CHECK_FALSE(workspace.is_game_file(settings, "mod/game/", folder.path("mod/game/a.ini")));
        CHECK_FALSE(workspace.is_game_file(settings, "mod/game/Mods/inner", "mod/game/Mods/inner/a.ini"));
        CHECK(workspace.is_game_file(settings, "mod/game/Mods/inner", "mod/game/a.ini"));
    }
}

TEST_CASE("staged files give the results of the same files on disk", "[project]") {
    const std::string sample = GENERATE("ts-outpost", "gothic-gate");
    const unsigned seed = GENERATE(1U, 2U);
    CAPTURE(sample, seed);
    std::mt19937 random(seed);
    const TempFolder whole;
    whole.copy_from(project_path("samples/" + sample + (seed % 2 == 0 ? "/clean" : "/broken")));
    const Texts names = whole.names();
    // The mod starts with its first world or rules alone; the other files are new when they are staged.
    const TempFolder mod;
    const std::string first = sample == "ts-outpost" ? "rules.ini" : "worlds/GATE.ZEN";
    const std::string original = whole.read(first);
    mod.write(first, original);
    Project staging;
    const Texts at_start = results_of(staging, mod);

    std::map<std::string, std::string> edited;
    for (int step = 0; step < 8; ++step) {
        for (int file = 0; file < 3; ++file) {
            const std::string& name = names[random() % names.size()];
            std::string& bytes = edited.try_emplace(name, whole.read(name)).first->second;
            bytes = has_word("ini d", extension_of(name)) ? with_slip(bytes, random) : bytes;
            staging.set_buffer(mod.path(name), bytes);
        }
        const Texts staged = results_of(staging, mod);
        for (const auto& [name, bytes] : edited) {
            mod.write(name, bytes);
        }
        Project fresh;
        REQUIRE(staged == results_of(fresh, mod));
        std::filesystem::remove_all(mod.path());
        mod.write(first, original);
    }
    CHECK(results_of(staging, mod) != at_start);
    for (const std::string& name : names) {
        staging.drop_buffer(mod.path(name));
    }
    CHECK(results_of(staging, mod) == at_start);
}

TEST_CASE("results are the same however the mod and the game are spelt", "[project]") {
    const std::string sample = GENERATE("ts-outpost", "gothic-gate", "quake-lift", "haunt");
    // Beside the mod, inside it, the mod itself, and none.
    const std::string game = GENERATE("game", "mod/game", "mod", "");
    CAPTURE(sample, game);
    const TempFolder folder;
    for (const auto& [version, place] :
         {std::pair("/clean", game), std::pair("/broken", std::string("mod"))}) {
        const std::string source = project_path("samples/" + sample + version);
        for (const std::string& path : place.empty() ? Texts{} : Workspace({}).walk(source)) {
            folder.write(place + path.substr(source.size()), read_bytes(path));
        }
    }
    const auto spelt = [&](const std::string& start) { return game.empty() ? "" : start + game; };
    const std::string expected = results_in(folder.path(), "mod", spelt(""));
    CHECK(results_in(folder.path("mod"), ".", spelt("../")) == expected);
    CHECK(results_in(folder.path(), folder.path("mod"), spelt("./")) == expected);
    CHECK(results_in(folder.path(), "mod/", spelt(folder.path() + "/")) == expected);
}

TEST_CASE("the files of a mod that is installed in the game are the mod's", "[project]") {
    const TempFolder folder;
    folder.write("rules.ini", "[#include]\n1=more/tanks.ini\n[General]\nName=A\n[VehicleTypes]\n0=CART\n");
    folder.write("more/tanks.ini", "[CART]\nCost=much\n");
    const auto findings =
        testing::validate({folder.path("rules.ini"), "--engine", "ares", "--game-dir", folder.path()});
    CHECK(std::ranges::any_of(findings,
                              [](const Finding& each) { return each.place.file.ends_with("tanks.ini"); }));
}

TEST_CASE("the mod around an INI folder is found from inside that folder", "[project]") {
    const TempFolder folder;
    const std::string source = project_path("samples/ts-outpost/clean");
    for (const std::string& path : Workspace({}).walk(source)) {
        folder.write((extension_of(path) == "ini" ? "mod/INI" : "mod") + path.substr(source.size()),
                     read_bytes(path));
    }
    folder.write("game/readme.txt", "");
    CHECK(results_in(folder.path("mod/INI"), ".", "../../game") ==
          results_in(folder.path(), "mod/INI", "game"));
}
