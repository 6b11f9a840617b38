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
