#include "games/cnc/edits/edited_mod.hpp"

#include <fmt/format.h>

#include <random>

using namespace testing;

namespace {

std::string merged(std::string_view base, std::string_view ours, std::string_view theirs) {
    const TempFolder folder;
    run_ok({"merge", folder.write("base/rules.ini", base), folder.write("ours/rules.ini", ours),
            folder.write("theirs/rules.ini", theirs), "-o", folder.path("out.ini")});
    return folder.read("out.ini");
}

/// The conflicts as `merge` prints them.
std::string conflicts_of(std::string_view base, std::string_view ours, std::string_view theirs) {
    const TempFolder folder;
    const Result result =
        run({"merge", folder.write("base/rules.ini", base), folder.write("ours/rules.ini", ours),
             folder.write("theirs/rules.ini", theirs), "-o", folder.path("out.ini")});
    CHECK(result.status == 1);
    return result.out;
}

const std::string ox = "[VehicleTypes]\n1=OX\n[OX]\n";

/// The `op`, `record` and `field` of each change.
std::string changes_between(std::string_view before, std::string_view after) {
    const TempFolder folder;
    const Result result = run({"diff", folder.write("a/rules.ini", before),
                               folder.write("b/rules.ini", after), "--format", "json"});
    const formats::JsonDocument json = result.json();
    std::string changes;
    for (const formats::JsonValue& change : json.root().at("changes").items()) {
        const auto field = change.find("field");
        changes += fmt::format("{} {} {};", change.at("op").string(), change.at("record").string(),
                               field && field->is(formats::JsonValue::Type::string) ? field->string() : "");
    }
    return changes;
}

constexpr unsigned tank_count = 6;

/// Rules in a random style.
std::string random_rules(std::mt19937& random) {
    const std::string_view end = random() % 2 == 0 ? "\r\n" : "\n";
    const std::string_view equals = random() % 2 == 0 ? " = " : "=";
    std::string text = fmt::format("[VehicleTypes]{}", end);
    for (unsigned tank = 0; tank < tank_count; ++tank) {
        text += fmt::format("{}{}T{}{}", tank + 1, equals, tank, end);
    }
    for (unsigned tank = 0; tank < tank_count; ++tank) {
        text += random() % 2 == 0 ? end : "";
        text += random() % 2 == 0 ? fmt::format("; tank {}{}", tank, end) : "";
        text += fmt::format("[T{}]{}Cost{}{}{}", tank, end, equals, 100 + (random() % 900), end);
        text += fmt::format("Sight{}5{}{}", equals, random() % 2 == 0 ? " ; far" : "", end);
    }
    text.resize(text.size() - (random() % 2 == 0 ? end.size() : 0));
    return text;
}

struct Edit {
    std::string options;
    std::string changes; ///< As `changes_between` gives them; empty for an edit of whole records.
};

Edit random_edit(std::mt19937& random, unsigned tank, bool may_copy) {
    const auto edit = [&](std::string_view options, std::string_view op = "", std::string_view field = "") {
        return Edit{fmt::format("--id T{} {}", tank, options),
                    op.empty() ? "" : fmt::format("{} T{} {};", op, tank, field)};
    };
    switch (random() % (may_copy ? 5 : 4)) {
    case 0:
        return edit("--add Cost=1", "change", "Cost");
    case 1:
        return edit("--set ROT=3", "add", "ROT");
    case 2:
        return edit("--unset Sight", "remove", "Sight");
    case 3:
        return edit("--delete");
    default:
        return edit("--copy NEW");
    }
}

std::string edited(std::string_view rules, const Edit& edit) {
    const EditedMod mod("--- rules.ini\n");
    mod.folder.write("rules.ini", rules);
    mod.edit_ok(edit.options);
    return mod.rules();
}

} // namespace

TEST_CASE("types that both sides add under one number are both kept", "[ini-edit]") {
    const std::string base = "[VehicleTypes]\n1=OX\n\n[OX]\nCost=1\n";
    CHECK(
        merged(base, "[VehicleTypes]\n1=OX\n2=YAK\n\n[OX]\nCost=1\n\n[YAK]\nCost=2\n",
               "[VehicleTypes]\n1=OX\n2=ELK\n\n; antlers\n[ELK]\nCost=3\n\n[OX]\nCost=1\n") ==
        "[VehicleTypes]\n1=OX\n2=YAK\n3=ELK\n\n; antlers\n[ELK]\nCost=3\n\n[OX]\nCost=1\n\n[YAK]\nCost=2\n");
}

TEST_CASE("their sections and values come in our line ends and code page", "[ini-edit]") {
    const std::string result = merged("[VehicleTypes]\n1=OX\n[OX]\nCost=1\n",
                                      "[VehicleTypes]\r\n1=OX\r\n[OX]\r\nCost=1\r\nName=B\xFC"
                                      "ffel\r\n",
                                      "[VehicleTypes]\n1=OX\n[OX]\nCost=2\n[ELK]\nName=Bär\n");
    CHECK(result == "[VehicleTypes]\r\n1=OX\r\n[OX]\r\nCost=2\r\nName=B\xFC"
                    "ffel\r\n[ELK]\r\nName=B\xE4r\r\n");
}

TEST_CASE("a parent in a header merges like a field", "[ini-edit]") {
    const std::string start = "[VehicleTypes]\n1=A\n[A]\nCost=1\n";
    CHECK(merged(start + "[B]:[A] ; b\nROT=1\n[C]\nROT=1\n", start + "[B]:[A] ; b\nROT=2\n[C]\nROT=2\n",
                 start + "[B] ; b\nROT=1\n[C]:[A]\nROT=1\n") == start + "[B] ; b\nROT=2\n[C]:[A]\nROT=2\n");
}

TEST_CASE("a file of plain ASCII takes their text in their code page", "[ini-edit]") {
    const std::string name = GENERATE("Name=Бык\n", "Name=\xD2\xFF\xE6\xE5\xEB\xFB\xE9 \xE1\xFB\xEA\n");
    CHECK(merged(ox + "Cost=1\nName=Ox\n", ox + "Cost=2\nName=Ox\n", ox + "Cost=1\n" + name) ==
          ox + "Cost=2\n" + name);
}

TEST_CASE("numbers that the table would cut to the same one still differ", "[ini-edit]") {
    CHECK_THAT(conflicts_of(ox + "Speed=5\n", ox + "Speed=5.5\n", ox + "Speed=5.7\n"),
               has("ours:   5.5\n  theirs: 5.7"));
    CHECK(changes_between(ox + "Speed=5\n", ox + "Speed=5.5\n") == "change OX Speed;");
    CHECK(changes_between(ox + "Speed=5\nWeight=.5\n", ox + "Speed=5.0\nWeight=50%\n").empty());
}

TEST_CASE("words are not the same for being read as the same number or flag", "[ini-edit]") {
    CHECK(changes_between(ox + "Cost=cheap\nCrewed=Tank\n", ox + "Cost=dear\nCrewed=Truck\n") ==
          "change OX Cost;change OX Crewed;");
    CHECK(changes_between(ox + "Crewed=yes\n", ox + "Crewed=True\n").empty());
    // No type names this section, so only the key tells what its value is.
    const std::string spare = ox + "Cost=1\n[Spare]\n";
    CHECK(edited(spare + "Image=SHELL\n", {"--id Spare --set Image=ROCKET"}) == spare + "Image=ROCKET\n");
    CHECK_THAT(conflicts_of(spare + "Image=SHELL\n", spare + "Image=BOLT\n", spare + "Image=DART\n"),
               has("Spare: Image"));
}

TEST_CASE("lists of names merge by item whichever engine each version seems to be for", "[ini-edit]") {
    const std::string start =
        ox + "Cost=1\n" + GENERATE("[WeaponTypes]", "[SoundList]", "[TaskForces]") + "\n0=A\n";
    CHECK(merged(start, start + "1=B\n", start + "1=C\n[#include]\n1=more.ini\n") ==
          start + "1=B\n2=C\n[#include]\n1=more.ini\n");
    CHECK_THAT(conflicts_of(ox + "Cost=1\n[Own]\n0=A\n", ox + "Cost=2\n[Own]\n0=A\n",
                            ox + "Cost=1\n[Own]\n0=A\n+=B\n"),
               has("only numbered in one version"));
}

TEST_CASE("their layout never leaves a number, a key or a section there twice", "[ini-edit]") {
    const std::string start = "[VehicleTypes]\n1=A\n";
    const std::string rest = "\n5=B\n; last\n6=C\n";
    CHECK(merged(start + rest, start + "2=X\n" + rest, start + rest + "2=N\n") ==
          start + "2=X\n" + rest + "7=N\n");

    const std::string keys = "Cost=1\nROT=1\nSight=1\n";
    CHECK(merged(ox + keys, ox + "Speed=2\n" + keys, ox + "Cost=1\nSpeed=2\nROT=1\nSight=1\n") ==
          ox + "Speed=2\n" + keys);

    // They move up a section that we change. Their comment elsewhere still comes along.
    const std::string others = "[A]\nROT=1\nSight=1\n[B]\nROT=2\nSight=2\n";
    CHECK(merged(ox + keys + others + "[Z]\nCost=5\n", ox + keys + others + "[Z]\nCost=6\n",
                 "; tanks\n" + ox + keys + "[Z]\nCost=5\n" + others) ==
          "; tanks\n" + ox + keys + others + "[Z]\nCost=6\n");
}

TEST_CASE("their comments come along when a side changed every line end", "[ini-edit]") {
    CHECK(merged(ox + "Cost=1\nROT=1\n", ox + "Cost=2\nROT=1\n",
                 "[VehicleTypes]\r\n1=OX\r\n[OX]\r\nCost=1\r\nROT=3 ; slow\r\n") ==
          ox + "Cost=2\nROT=3 ; slow\n");
}

TEST_CASE("a map's terrain is one block, and its objects merge however they are numbered", "[ini-edit]") {
    const auto map = [](std::string_view terrain, std::string_view units) {
        return fmt::format("[Basic]\nName=A\n[Map]\nSize=0,0,9,9\n[IsoMapPack5]\n{}[Units]\n{}", terrain,
                           units);
    };
    const std::string flat = "1=AAAA\n2=BBBB\n";
    const std::string three = "0=GDI,OX,1\n1=GDI,OX,2\n2=GDI,OX,3\n";
    const std::string base = map(flat, three);
    CHECK(merged(base, map(flat, "0=GDI,OX,2\n1=GDI,OX,3\n"),
                 map("1=AAAA\n2=CCCC\n", "0=GDI,OX,1\n1=GDI,OX,3\n")) ==
          map("1=AAAA\n2=CCCC\n", "1=GDI,OX,3\n"));
    CHECK_THAT(conflicts_of(base, map("1=XXXX\n2=BBBB\n", three), map("1=AAAA\n2=CCCC\n", three)),
               has("IsoMapPack5: data"));
    CHECK_THAT(conflicts_of(base, map(flat, "0=GDI,OX,1\n1=GDI,OX,2\n2=GDI,OX,8\n"),
                            map(flat, "0=GDI,OX,1\n1=GDI,OX,2\n2=GDI,OX,9\n")),
               has("ours:   ... GDI,OX,8\n  theirs: ... GDI,OX,9"));
}

TEST_CASE("two deletions from one numbered series are a conflict, not one deletion", "[ini-edit]") {
    const std::string start = ox + "Cost=1\n[Raid]\n";
    CHECK_THAT(
        conflicts_of(start + "0=1,0\n1=2,0\n2=3,0\n", start + "0=2,0\n1=3,0\n", start + "0=1,0\n1=3,0\n"),
        has("conflict: Raid: 0"));
}

TEST_CASE("a rename shows as one, and merges with the other side's edit", "[ini-edit]") {
    const std::string base = ox + "Cost=1\nROT=1\nSight=1\nSpeed=1\n";
    const std::string renamed = edited(base, {"--id OX --set Cost=2 --rename YAK"});
    CHECK(changes_between(base, renamed) ==
          "add VehicleTypes items;remove VehicleTypes items;change YAK id;change YAK Cost;add YAK Image;");
    CHECK_THAT(changes_between(base, "[VehicleTypes]\n1=YAK\n[YAK]\nCost=2\nROT=2\nSight=1\nSpeed=1\n"),
               has("remove OX ;") && has("add YAK ;"));
    const std::string both = edited(base + "Crewed=yes\n", {"--id OX --set Cost=2 --rename YAK"});
    CHECK(changes_between(both, merged(base, renamed, base + "Crewed=yes\n")).empty());
    CHECK(changes_between(both, merged(base, base + "Crewed=yes\n", renamed)).empty());
    CHECK_THAT(conflicts_of(base, renamed, edited(base, {"--id OX --rename ELK"})), has("conflict: OX: id"));
}

TEST_CASE("random edits of rules show in a diff and merge in either order", "[ini-edit]") {
    std::mt19937 random(GENERATE(range(1U, 41U)));
    const std::string base = random_rules(random);
    const auto our_tank = static_cast<unsigned>(random() % tank_count);
    const Edit our_edit = random_edit(random, our_tank, true);
    const auto their_tank =
        static_cast<unsigned>((our_tank + 1 + (random() % (tank_count - 1))) % tank_count);
    const Edit their_edit = random_edit(random, their_tank, false);
    INFO(base << "\nours: " << our_edit.options << "\ntheirs: " << their_edit.options);
    const std::string ours = edited(base, our_edit);
    const std::string theirs = edited(base, their_edit);

    CHECK(changes_between(base, base).empty());
    if (!our_edit.changes.empty()) {
        CHECK(changes_between(base, ours) == our_edit.changes);
    }
    CHECK(merged(base, base, theirs) == theirs);
    CHECK(merged(base, ours, base) == ours);
    const std::string both = edited(ours, their_edit);
    CHECK(changes_between(both, merged(base, ours, theirs)).empty());
    CHECK(changes_between(both, merged(base, theirs, ours)).empty());
}
