#include "support/catch.hpp"
#include "support/support.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <functional>
#include <random>

namespace {

using namespace testing;

struct MergeRun : Result {
    std::string file;
};

MergeRun merge_texts(std::string_view name, std::string_view base, std::string_view ours,
                     std::string_view theirs, const std::vector<std::string>& options = {}) {
    const TempFolder folder;
    std::vector<std::string> command{"merge",
                                     folder.write(fmt::format("base/{}", name), base),
                                     folder.write(fmt::format("ours/{}", name), ours),
                                     folder.write(fmt::format("theirs/{}", name), theirs),
                                     "-o",
                                     folder.write("out", "")};
    command.insert(command.end(), options.begin(), options.end());
    return {run(command), folder.read("out")};
}

MergeRun merge_rules(std::string_view base, std::string_view ours, std::string_view theirs,
                     const std::vector<std::string>& options = {}) {
    return merge_texts("rulesmd.ini", base, ours, theirs, options);
}

Result diff_texts(std::string_view name, std::string_view before, std::string_view after) {
    const TempFolder folder;
    return run({"diff", folder.write(fmt::format("a/{}", name), before),
                folder.write(fmt::format("b/{}", name), after)});
}

std::string swapped(std::string text, std::string_view from, std::string_view to) {
    REQUIRE(text.find(from) != std::string::npos);
    return text.replace(text.find(from), from.size(), to);
}

std::string light_at(std::string_view origin, std::string_view more = "") {
    return fmt::format("{{\n\"classname\" \"light\"\n\"origin\" \"{}\"\n{}}}\n", origin, more);
}

const std::string bare_world = "{\n\"classname\" \"worldspawn\"\n}\n";
const std::string two_types = "[VehicleTypes]\n0=A\n1=B\n\n[A]\nCost=1\nSpeed=2\n\n[B]\nCost=3\nSpeed=4\n";

} // namespace

TEST_CASE("their change goes to the record that is still at its place, not to a near one", "[merge]") {
    const std::string named = "\"targetname\" \"sw\"\n";
    CHECK(merge_texts("a.map", bare_world + light_at("0 0 0"),
                      bare_world + light_at("0 0 0", named) + light_at("0 200 0"),
                      bare_world + light_at("0 0 0", "\"light\" \"50\"\n"))
              .file == bare_world + light_at("0 0 0", named + "\"light\" \"50\"\n") + light_at("0 200 0"));
}

TEST_CASE("a merge says when it rests on a guess", "[merge]") {
    const std::string base = bare_world + light_at("0 0 0", "\"targetname\" \"a\"\n");
    CHECK_THAT(merge_texts("a.map", base, bare_world + light_at("5 0 0", "\"targetname\" \"b\"\n"),
                           bare_world + light_at("-5 0 0", "\"targetname\" \"c\"\n"))
                   .err,
               has("a (we have b, they have c)"));
    CHECK_THAT(merge_texts("a.map", bare_world + light_at("0 0 0"), bare_world + light_at("5 0 0"),
                           bare_world + light_at("0 0 0", "\"light\" \"50\"\n"))
                   .err,
               has("light at 0,0,0 is now light at 5,0,0"));
}

TEST_CASE("a type that one side respells keeps its place in the registry", "[merge]") {
    const std::string base = "[VehicleTypes]\n0=A\n1=tank\n";
    const std::string respelled = "[VehicleTypes]\n0=A\n1=TANK\n";
    CHECK(merge_rules(base, base + "2=E\n", respelled).file == respelled + "2=E\n");
    CHECK(merge_rules(base, respelled, base + "2=E\n").file == respelled + "2=E\n");
    CHECK(merge_rules(base, respelled, "[VehicleTypes]\n0=A\n1=Tank\n").status == 1);
}

TEST_CASE("a parent that they moved above its child stays there", "[merge]") {
    const std::string list = "[VehicleTypes]\n+=KID\n+=PARENT\n\n";
    const std::string parent = "[PARENT]\nCost=500\n";
    const std::string theirs = list + parent + "[KID]:[PARENT]\nSpeed=1\n";
    const MergeRun merged =
        merge_rules(list + "[KID]\nSpeed=1\n" + parent, list + "[KID]\nSpeed=2\n" + parent, theirs);
    CHECK(merged.status == 0);
    CHECK(merged.file == list + parent + "[KID]:[PARENT]\nSpeed=2\n");
    CHECK_THAT(diff_texts("rulesmd.ini", theirs, list + "[KID]:[PARENT]\nSpeed=1\n" + parent).out,
               has("comes after its child"));
}

TEST_CASE("the order of sides is kept, or is a conflict", "[merge]") {
    const std::string base = "[Sides]\nGDI=GDI\nNod=Nod\nCiv=Neutral\n";
    CHECK(merge_rules(base, swapped(base, "Nod=Nod", "Nod=Nod,Cabal"),
                      "[Sides]\nNod=Nod\nGDI=GDI\nCiv=Neutral\n")
              .file == "[Sides]\nNod=Nod,Cabal\nGDI=GDI\nCiv=Neutral\n");
    const std::string ours = "[Sides]\nCiv=Neutral\nGDI=GDI\nNod=Nod\n";
    const std::string theirs = "[Sides]\nNod=Nod\nGDI=GDI\nCiv=Neutral\n";
    CHECK_THAT(merge_rules(base, ours, theirs).out, has("conflict: Sides: order"));
    CHECK(merge_rules(base, ours, theirs, {"--theirs"}).file == theirs);
    CHECK(merge_rules(base, ours, theirs, {"--ours"}).file == ours);
}

TEST_CASE("a train on a map keeps its wagons through a merge", "[merge]") {
    const auto unit = [](int row, std::string_view type, int x, int follower, int health = 256) {
        return fmt::format("{}=GDI,{},{},{},10,0,Guard,None,0,-1,0,{},1,1\n", row, type, health, x, follower);
    };
    const std::string start = "[Basic]\nName=m\n[Map]\nSize=0,0,50,50\n[Units]\n" + unit(0, "LOCO", 10, 1);
    const std::string base = start + unit(1, "WAGON", 11, -1) + unit(2, "BUS", 12, -1);
    CHECK(merge_texts("a.map", base, start + unit(1, "WAGON", 11, -1) + unit(2, "BUS", 12, -1, 200),
                      start + unit(1, "WAGON", 11, -1, 100) + unit(2, "BUS", 12, -1))
              .file == start + unit(1, "WAGON", 11, -1, 100) + unit(2, "BUS", 12, -1, 200));
    const std::string ours = base + unit(3, "VAN", 30, -1);
    CHECK(merge_texts("a.map", base, ours, base + unit(3, "LOCO", 20, 4) + unit(4, "WAGON", 21, -1)).file ==
          ours + unit(4, "LOCO", 20, 5) + unit(5, "WAGON", 21, -1));
    // We take away the bus that their new engine pulls.
    CHECK_THAT(
        merge_texts("a.map", base, start + unit(1, "WAGON", 11, -1), base + unit(3, "LOCO", 20, 2)).out,
        has("followed by BUS at 12/10"));
}

TEST_CASE("a side that a crash or an unfinished merge has damaged is refused", "[merge]") {
    const std::string ours = swapped(two_types, "Cost=1", "Cost=7");
    const MergeRun zeroed =
        merge_rules(two_types, ours, two_types.substr(0, two_types.find("[B]")) + std::string(19, '\0'));
    CHECK(zeroed.status == 2);
    CHECK_THAT(zeroed.err, has("theirs/rulesmd.ini:9:1") && has("19 NUL bytes"));
    const MergeRun marked =
        merge_rules(two_types, ours,
                    swapped(two_types, "Cost=3\n", "<<<<<<< HEAD\nCost=4\n=======\nCost=5\n>>>>>>> x\n"));
    CHECK(marked.status == 2);
    CHECK_THAT(marked.err, has("theirs/rulesmd.ini:10:1") && has("conflict marker"));
}

TEST_CASE("a comment of either side that is left out is named", "[merge]") {
    const std::string noted = swapped(two_types, "[B]\n", "[B]\n; mission 4\n");
    const std::string without = two_types.substr(0, two_types.find("\n[B]"));
    CHECK_THAT(merge_rules(two_types, noted, without).err, has("of ours, so it was left out: '; mission 4'"));
    CHECK_THAT(merge_rules(two_types, without, noted).err,
               has("of theirs, so it was left out: '; mission 4'"));
}

TEST_CASE("new lines bring their comments, also where both sides add some", "[merge]") {
    const std::string start = "[VehicleTypes]\n0=A\n";
    const MergeRun merged = merge_rules(start + "[A]\nX=1\n", start + "1=P ; p\n[A]\nX=2\nP=1 ; p\n",
                                        start + "1=Q ; q\n[A]\nX=1 ; x\nTODO more\nQ=1 ; q\n");
    CHECK(merged.file == start + "1=P ; p\n2=Q ; q\n[A]\nX=2 ; x\nP=1 ; p\nTODO more\nQ=1 ; q\n");
    CHECK(merged.err.empty());
}

TEST_CASE("numbered rows that one side shifts do not merge by number", "[merge]") {
    const std::string script = "[S]\nName=Raid\n0=5,2\n1=5,2\n";
    CHECK(merge_rules(script, "[S]\nName=Raid\n0=1,1\n1=5,2\n2=5,2\n", "[S]\nName=Raid\n0=5,2\n1=5,9\n")
              .status == 1);
    CHECK(merge_rules(script, "[S]\nName=Raid\n0=5,2\n", script + "2=7,7\n").status == 1);
    CHECK(merge_rules(script, script + "2=7,7\n", "[S]\nName=Raid\n0=5,2\n1=5,9\n").file ==
          "[S]\nName=Raid\n0=5,2\n1=5,9\n2=7,7\n");
}

TEST_CASE("a merge names a new use of what the other side renamed", "[merge]") {
    const std::string keys = "X=1\nY=1\n";
    CHECK_THAT(merge_rules("[A]\n" + keys, "[Z]\n" + keys, "[A]\n" + keys + "[B]:[A]\nX=2\n").err,
               has("B: [parent] names A, now Z"));
}

TEST_CASE("an empty side is refused, and a banner is no conflict marker", "[merge]") {
    CHECK_THAT(merge_rules(two_types, two_types + "ROT=1\n", "").err, has("found an empty one"));
    const std::string banner = ">>>>>>>> UNITS\n";
    CHECK(merge_rules(banner + two_types, banner + two_types + "ROT=1\n",
                      banner + swapped(two_types, "Cost=1", "Cost=7"))
              .status == 0);
}

TEST_CASE("as git's driver, a conflict stays one though the lines would merge", "[merge]") {
    const auto sides = [](std::string_view order) {
        return fmt::format("[Sides]\n{}=X\n", fmt::join(order, "=X\n"));
    };
    const MergeRun merged =
        merge_rules(sides("ABCDEF"), sides("BACDEF"), sides("ABCDFE"), {"--git", "rulesmd.ini"});
    CHECK(merged.status == 1);
    CHECK_THAT(merged.out, has("conflict: Sides: order"));
}

TEST_CASE("conflicts are settled one at a time", "[merge]") {
    const auto side = [](int n) { return fmt::format("[A]\nCost={0}\nSpeed={0}\n[B]\nCost={0}\n", n); };
    const MergeRun partly = merge_rules(side(1), side(2), side(3), {"--theirs-for", "A: Speed"});
    CHECK(partly.status == 1);
    CHECK_THAT(partly.out, has("conflict: A: Speed (settled)\n") && has("conflict: A: Cost\n"));
    CHECK(merge_rules(side(1), side(2), side(3), {"--theirs-for", "A: Speed", "--ours-for", "A", "--theirs"})
              .file == "[A]\nCost=2\nSpeed=3\n[B]\nCost=3\n");
    CHECK(merge_rules(side(1), side(2), side(3), {"--git", "rulesmd.ini", "--ours-for", "A"}).file ==
          "[A]\nCost=2\nSpeed=2\n[B]\n<<<<<<< ours\nCost=2\n=======\nCost=3\n>>>>>>> theirs\n");
}

TEST_CASE("a merge keeps our encoding though only they changed the file", "[merge]") {
    const TempFolder folder;
    const std::string world = project_path("samples/gothic-gate/clean/worlds/GATE.ZEN");
    run_ok({"edit", world, "--id", "STORE_CHEST", "--move", "1,0,0", "-o", folder.path("moved.zen")});
    run_ok({"convert", folder.path("moved.zen"), folder.path("theirs.zen"), "--encoding", "binsafe"});
    CHECK_THAT(run({"merge", world, world, folder.path("theirs.zen"), "-o", folder.path("out.zen")}).err,
               has("stays ASCII"));
    CHECK(folder.read("out.zen") == folder.read("moved.zen"));
}

TEST_CASE("a diff shows counts that are wrong, and a merge keeps their repair", "[merge]") {
    const std::string good = read_bytes(project_path("samples/gothic-gate/clean/worlds/GATE.ZEN"));
    CHECK_THAT(diff_texts("a.zen", good, swapped(good, "numKeyframes=int:", "numKeyframes=int:1")).out,
               has("numKeyframes: counts 10 too many"));
    const std::string bad = swapped(good, "childs0=int:", "childs0=int:9");
    CHECK(diff_texts("a.zen", good, bad).status == 1);
    CHECK(merge_texts("a.zen", bad, swapped(bad, "STORE_CHEST", "OUR_CHEST"), good).file ==
          swapped(good, "STORE_CHEST", "OUR_CHEST"));
}

TEST_CASE("a diff shows order that the game goes by, and no other", "[merge]") {
    CHECK_THAT(diff_texts("a.ini", "[ColorAdd]\nRed=1\nBlue=2\n", "[ColorAdd]\nBlue=2\nRed=1\n").out,
               has("order: Red, Blue -> Blue, Red"));
    CHECK(diff_texts("a.ini", "[A]\nRed=1\nBlue=2\n", "[A]\nBlue=2\nRed=1\n").status == 0);
    CHECK_THAT(diff_texts("a.ini", "[VehicleTypes]\n0=A\n1=B\n", "[VehicleTypes]\n0=A\n0=B\n").out,
               has("A: has the same number as B"));
    CHECK_THAT(diff_texts("a.map", bare_world + light_at("0 0 0"), light_at("0 0 0") + bare_world).out,
               has("is not the first entity"));
}

TEST_CASE("a diff of folders sees a file whose name differs from another's only in case", "[merge]") {
    const TempFolder folder;
    folder.write("old/rules.ini", two_types);
    folder.write("new/RULES.INI", two_types);
    CHECK(run({"diff", folder.path("old"), folder.path("new")}).status == 0);
    folder.write("new/rules.ini", two_types);
    if (folder.names().size() == 3) {
        CHECK(run({"diff", folder.path("old"), folder.path("new")}).out == "+ RULES.INI\n");
    }
}

namespace {

/// Rules as lines, in which every key has a name of its own.
struct HandEdited {
    std::vector<std::vector<std::string>> sections;
    std::vector<std::function<bool(const std::string&)>>
        signs; ///< Each says whether a text has one of the edits.

    HandEdited() {
        for (int section = 0; section < 5; ++section) {
            sections.push_back({fmt::format("[S{}]", section)});
            for (int key = 0; key < 5; ++key) {
                sections.back().push_back(fmt::format("K{}{}=1", section, key));
            }
        }
    }

    [[nodiscard]] std::string text() const {
        std::string all;
        for (const auto& lines : sections) {
            all += fmt::format("{}\n\n", fmt::join(lines, "\n"));
        }
        return all;
    }

    void expect(const std::string& part) {
        signs.emplace_back([part](const std::string& text) { return text.find(part) != std::string::npos; });
    }

    void expect_before(const std::string& first, const std::string& second) {
        signs.emplace_back([=](const std::string& text) { return text.find(first) < text.find(second); });
    }

    void edit(std::mt19937& random, std::size_t section, const std::string& word) {
        auto& lines = sections[section];
        const std::size_t line = 2 + (random() % 4);
        const std::string key = lines[line].substr(0, 3);
        switch (random() % 8) {
        case 0:
            lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(line), "; " + word);
            return expect("; " + word);
        case 1:
            lines[line] += " ; " + word;
            return expect("; " + word);
        case 2:
            lines[line] = key + "=" + word;
            return expect(lines[line]);
        case 3:
            lines[line].insert(0, "\t");
            return expect("\t" + key);
        case 4:
            lines[0] = "[" + word + "]";
            return expect(lines[0]);
        case 5:
            std::swap(lines[1], lines[line]);
            return expect_before(key, lines[line].substr(0, 3));
        case 6:
            lines.push_back(word + "=2");
            return expect(lines.back());
        default:
            std::rotate(sections.begin(), sections.begin() + static_cast<std::ptrdiff_t>(section),
                        sections.begin() + static_cast<std::ptrdiff_t>(section) + 1);
            return expect_before(key, sections[1].back().substr(0, 3));
        }
    }
};

} // namespace

TEST_CASE("no hand edit of either side is dropped without a conflict or a notice", "[merge]") {
    std::mt19937 random(13);
    int silent = 0;
    for (int round = 0; round < 60; ++round) {
        std::array<HandEdited, 2> sides;
        for (std::size_t side = 0; side < 2; ++side) {
            sides[side].edit(random, 1 + (random() % 2), fmt::format("W{}a", side));
            sides[side].edit(random, 3 + (random() % 2), fmt::format("W{}b", side));
            std::erase_if(sides[side].signs, [&](const auto& sign) { return !sign(sides[side].text()); });
        }
        const MergeRun merged = merge_rules(HandEdited().text(), sides[0].text(), sides[1].text());
        INFO("ours:\n"
             << sides[0].text() << "theirs:\n"
             << sides[1].text() << "merged:\n"
             << merged.file << merged.err);
        REQUIRE(merged.status < 2);
        if (merged.status == 0 && merged.err.find("left out") == std::string::npos) {
            ++silent;
            for (const HandEdited& side : sides) {
                CHECK(std::ranges::all_of(side.signs, [&](const auto& sign) { return sign(merged.file); }));
            }
        }
    }
    CHECK(silent > 30);
}
