#include "base/text/text.hpp"
#include "codecs/zengin/archives.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>

using namespace testing;
using namespace testing::zen;
using Lines = std::vector<std::string>;

namespace {

std::string after_script(std::string_view world, const Lines& script) {
    const TempFolder folder;
    run_ok({"edit", folder.write("world.zen", world), "--in-place", "--script",
            folder.write("edits.txt", formats::join(script, "\n"))});
    return folder.read("world.zen");
}

/// The merged world is in `out`, and the conflicts are in `err`.
Result merge_worlds(std::string_view base, std::string_view ours, std::string_view theirs,
                    const std::string& option = "--format=text") {
    const TempFolder folder;
    const Result result = run({"merge", folder.write("base", base), folder.write("ours", ours),
                               folder.write("theirs", theirs), "-o", folder.write("out", ""), option});
    return {result.status, folder.read("out"), result.out};
}

/// The values of a world in sorted lines, for comparing two without `diff`.
Lines sorted_values(std::string_view world) {
    const std::string text = reencoded(world, "ascii").out;
    Lines lines;
    for (const std::string_view line : formats::split(text, '\n')) {
        if (line.find('=') != std::string_view::npos && !formats::trim(line).starts_with("childs")) {
            lines.emplace_back(formats::trim(line));
        }
    }
    std::ranges::sort(lines);
    return lines;
}

void check_merge_gives(const Result& merge, std::string_view expected) {
    INFO(merge.err);
    REQUIRE(merge.status == 0);
    check_consistent(merge.out);
    CHECK(changes(expected, merge.out) == Lines{});
    CHECK(sorted_values(merge.out) == sorted_values(expected));
}

std::string with_way(std::string_view world, std::string_view from, std::string_view to) {
    return through_jq(world, fmt::format(R"(.objects[0].objects.WayNet.objects.net.ways += [["{}", "{}"]])",
                                         from, to))
        .out;
}

constexpr int barrel_count = 8;

std::string barrel_key(int x, int y = 50) {
    return fmt::format("zCVob:GATE_BARREL.3DS@{},{},650", x, y);
}

int barrel_x(int number) {
    return 2000 + (100 * number);
}

/// The sample world with a row of barrels that differ in nothing but position.
std::string world_with_row(const std::string& encoding) {
    Lines script;
    for (int barrel = 0; barrel < barrel_count; ++barrel) {
        script.push_back(
            fmt::format("--id {} --copy '' --move {},0,0", barrel_key(-500), barrel_x(barrel) + 500));
    }
    return after_script(gate_world(encoding), script);
}

/// Lines of a script, and the changes that they must show as.
struct WorldEdits {
    Lines script;
    Lines changes;

    void add(const std::string& key, std::string_view options, std::string change) {
        script.push_back(fmt::format("--id {} {}", key, options));
        changes.push_back(std::move(change));
    }
};

void edit_barrel(std::mt19937& random, int number, WorldEdits& edits) {
    const std::string key = barrel_key(barrel_x(number));
    const std::string name = fmt::format("KEG{}", number);
    const auto lift = static_cast<int>(1 + (random() % 40));
    switch (random() % 5) {
    case 0:
        return edits.add(key, "--delete", "remove " + key);
    case 1:
        return edits.add(key, fmt::format("--move 0,{},0", lift),
                         fmt::format("move {} trafoOSToWSPos", barrel_key(barrel_x(number), 50 + lift)));
    case 2:
        return edits.add(key, "--set zbias=7", fmt::format("change {} zbias", key));
    case 3:
        return edits.add(key, "--rename " + name, fmt::format("change {} vobName", name));
    default:
        return edits.add(key, fmt::format("--copy {} --move 0,0,{}", name, lift), "add " + name);
    }
}

void edit_waypoint(std::mt19937& random, const std::string& name, WorldEdits& edits) {
    switch (random() % 3) {
    case 0:
        return edits.add(name, "--rename A_" + name, fmt::format("change A_{} wpName", name));
    case 1:
        return edits.add(name, "--move 900,0,0", fmt::format("move {} position", name));
    default:
        return edits.add(name, "--copy B_" + name, "add B_" + name);
    }
}

} // namespace

TEST_CASE("random edits of a world show in a diff and merge in either order", "[zengin][merge]") {
    const unsigned seed = GENERATE(range(0U, 60U));
    std::mt19937 random(seed);
    const std::string base = world_with_row(encodings[seed % encodings.size()]);
    std::array<WorldEdits, 3> sides; // The third is never made.
    for (int barrel = 0; barrel < barrel_count; ++barrel) {
        edit_barrel(random, barrel, sides.at(random() % 3));
    }
    edit_waypoint(random, "YARD", sides.at(seed % 2));
    edit_waypoint(random, "STORE", sides.at(1 - (seed % 2)));
    INFO("ours:\n"
         << formats::join(sides[0].script, "\n") << "\ntheirs:\n"
         << formats::join(sides[1].script, "\n"));
    const std::string ours = after_script(base, sides[0].script);
    const std::string theirs = after_script(base, sides[1].script);

    CHECK(changes(ours, ours).empty());
    CHECK(std::ranges::is_permutation(changes(base, ours), sides[0].changes));
    CHECK((merge_worlds(base, base, theirs).out == theirs));
    CHECK((merge_worlds(base, ours, base).out == ours));
    const std::string both = after_script(ours, sides[1].script);
    check_merge_gives(merge_worlds(base, ours, theirs), both);
    check_merge_gives(merge_worlds(base, theirs, ours), both);
}

TEST_CASE("ways follow a waypoint that either side renamed", "[zengin][merge]") {
    const Lines rename{"--id ROAD --rename TRACK"};
    const std::string renamed = after_script(gate_world(), rename);
    CHECK(changes(gate_world(), renamed) == Lines{"change TRACK wpName"});
    for (const std::string& other : {with_way(gate_world(), "ROAD", "STORE"),
                                     after_script(gate_world(), {"--id GATE_OUTSIDE--ROAD --delete"})}) {
        check_merge_gives(merge_worlds(gate_world(), renamed, other), after_script(other, rename));
        check_merge_gives(merge_worlds(gate_world(), other, renamed), after_script(other, rename));
    }
    const std::string both = with_way(renamed, "STORE", "TRACK");
    check_merge_gives(merge_worlds(gate_world(), with_way(gate_world(), "ROAD", "STORE"), both), both);
}

TEST_CASE("a conflict over something deleted is settled whole", "[zengin][merge]") {
    const std::string base = gate_world();
    const std::string no_road = after_script(base, {"--id ROAD --delete"});
    const std::array<std::array<std::string, 3>, 3> cases{{
        {with_way(base, "ROAD", "STORE"), no_road, "way ROAD--STORE"},
        {after_script(base, {"--id ROAD --move 1,0,0"}), no_road, "changed: position="},
        {after_script(base, {"--id GATE --copy SPARE"}), after_script(base, {"--id GATEHOUSE --delete"}),
         "child SPARE"},
    }};
    for (const auto& [changed, deleted, message] : cases) {
        INFO(message);
        CHECK_THAT(merge_worlds(base, changed, deleted).err, has(message));
        CHECK_THAT(merge_worlds(base, deleted, changed).err, has(message));
        check_merge_gives(merge_worlds(base, changed, deleted, "--ours"), changed);
        check_merge_gives(merge_worlds(base, deleted, changed, "--theirs"), changed);
        check_merge_gives(merge_worlds(base, changed, deleted, "--theirs"), deleted);
        check_merge_gives(merge_worlds(base, deleted, changed, "--ours"), deleted);
    }
}

TEST_CASE("a change stays with its VOB when the other side copies the parent or shifts the row",
          "[zengin][merge]") {
    const std::string base = world_with_row("ascii");
    const std::string marked = fmt::format("--id {} --id GATE --set zbias=7", barrel_key(barrel_x(3)));
    const std::string theirs = after_script(base, {marked});
    const Lines shift{fmt::format("--id {} --delete", barrel_key(barrel_x(6))),
                      "--near 2400,50,650,500 --move 70,0,0"};
    check_merge_gives(merge_worlds(base, after_script(base, shift), theirs), after_script(theirs, shift));

    // The copy comes first in the file, and its children stand where the original's do.
    const std::string copied = through_jq(after_script(base, {"--id GATEHOUSE --copy BACK"}),
                                          ".objects[0].objects.VobTree.children |= reverse")
                                   .out;
    const Lines shown = changes(base, copied);
    CHECK(shown.size() == 4);
    CHECK(std::ranges::all_of(shown, [](const std::string& change) { return change.starts_with("add "); }));
}

TEST_CASE("twins in one place are told apart by their other points", "[zengin][diff]") {
    const std::string roots = ".objects[0].objects.VobTree.children";
    const std::string twins =
        through_jq(gate_world(),
                   roots + R"( += [range(20) | {class: "zCVob", fields: {bbox3DWS: [0, 0, 0, ., ., .]}}])")
            .out;
    CHECK(changes(twins, twins).empty());
    CHECK(changes(twins, through_jq(twins, roots + " |= reverse").out).empty());
    CHECK(changes(twins, through_jq(twins, "del(" + roots + "[-10])").out).size() == 1);
}

TEST_CASE("a name that is taken is pointed out", "[zengin]") {
    const TempFolder folder;
    const std::string world = folder.write("world.zen", gate_world());
    CHECK_THAT(run({"edit", world, "--id", "ROAD", "--rename", "yard"}).err, has("the game finds only one"));
    CHECK_THAT(run({"edit", world, "--id", "LIFT", "--copy", "GATE"}).err,
               has("several VOBs are now called 'GATE'"));
    CHECK_THAT(run({"edit", world, "--id", "LIFT", "--rename", "Lift"}).err, !has("several"));
}
