#include "base/io/bytes.hpp"
#include "base/text/text.hpp"
#include "support/traced.hpp"

using namespace formats;
using namespace testing;

namespace {

const std::string world = "{\n\"classname\" \"worldspawn\"\n}\n";
const std::string door = "{\n\"classname\" \"func_door\"\n\"targetname\" \"gate\"\n}\n";
const std::string button = "{\n\"classname\" \"func_button\"\n\"target\" \"gate\"\n\"origin\" \"1 2 3\"\n}\n";
const std::string brush = "{\n( 0 0 0 ) ( 0 8 0 ) ( 8 0 0 ) {fence 0 0 0 1 1\n}\n";

bool has(const std::string& text, std::string_view part) {
    return text.find(part) != std::string::npos;
}

std::string replaced(std::string text, std::string_view old_text, std::string_view new_text) {
    return text.replace(text.find(old_text), old_text.size(), new_text);
}

std::string make_save(const std::string& entities) {
    std::string text = "5\ncomment\n";
    for (int line = 0; line < 83; ++line) {
        text += line == 17 ? "room\n" : "2\n";
    }
    return text + "{\n\"serverflags\" \"0.000000\"\n}\n" + world + entities;
}

/// A floor at height 0 for points and at 24 for the two larger hulls, a model *1 from 0,0,0 to 64,32,16,
/// and a BSPX lump at the end.
std::string make_bsp(const std::string& entities, std::optional<std::int16_t> open_child = -1) {
    std::array<Sink, 15> lumps;
    lumps[0].write(entities + '\0');
    store<std::array<float, 10>>(lumps[1], {0, 0, 1, 0, 0, 0, 0, 1, 24, 0});
    store<std::array<std::int16_t, 12>>(lumps[5], {0, 0, -2, -1});
    if (open_child) {
        store<std::array<std::int16_t, 4>>(lumps[9], {1, 0, *open_child, -2});
    }
    store<std::array<std::int32_t, 14>>(lumps[10], {-2, 0, 0, 0, 0, 0, 0, -1});
    lumps[14].fill('\0', 64);
    store<std::array<float, 16>>(lumps[14], {0, 0, 0, 64, 32, 16});
    Sink header;
    std::string body;
    store<std::int32_t>(header, 29);
    for (Sink& lump : lumps) {
        store<std::uint32_t>(header, static_cast<std::uint32_t>(124 + body.size()));
        store<std::uint32_t>(header, static_cast<std::uint32_t>(lump.size()));
        body += lump.take();
        body.resize((body.size() + 3) / 4 * 4);
    }
    header.write(body + "BSPX");
    store<std::array<std::uint32_t, 10>>(
        header, {1, 'X', 0, 0, 0, 0, 0, static_cast<std::uint32_t>(header.size() + 36), 4, 7});
    return header.take();
}

std::string edited(const std::string& name, const std::string& bytes, std::vector<std::string> arguments) {
    const TempFolder folder;
    arguments.insert(arguments.begin(), {"edit", folder.write(name, bytes), "--in-place"});
    run_ok(arguments);
    return folder.read(name);
}

std::string merged(const std::string& base, const std::string& ours, const std::string& theirs) {
    const TempFolder folder;
    run_ok({"merge", folder.write("base", base), folder.write("ours", ours), folder.write("theirs", theirs),
            "-o", folder.path("out")});
    return folder.read("out");
}

std::string checks_in(const std::vector<Finding>& findings) {
    std::vector<std::string> names;
    names.reserve(findings.size());
    for (const Finding& finding : findings) {
        names.push_back(finding.check + ":" + std::string(to_string(finding.severity)));
    }
    return join(names, " ");
}

} // namespace

TEST_CASE("Quake files of every kind come back whole, and cut ones are refused", "[quake]") {
    const TempFolder folder;
    const std::vector<std::pair<std::string, std::string>> files{
        {"a.map", "\xEF\xBB\xBF// top\r\n{\r\n// brush 0\r\n" + brush +
                      "\"say\" \"a \\\"b\\\"\"\r\n; old\r\n\"wad\" \"c:\\\"\r\n}"},
        {"a.ent", "{ \"a\" \"1\" \"a \" \"2\" b 3\" /* } */ \"c\" \"\xE9\nx\"}{}\r\n" + door +
                      std::string("\0junk", 5)},
        {"b.ent", "{\r\n\"classname\" \"worldspawn\"\r\n}\r\n"},
        {"a.sav", make_save("{\n}\n" + door)},
        {"a.bsp", make_bsp(world + door)}};
    for (const auto& [name, bytes] : files) {
        const std::string path = folder.write(name, bytes);
        check_round_trip(path);
        check_prefixes(path);
    }
    for (const char* name : {"a.map", "a.sav", "a.bsp"}) {
        check_schema(run_ok({"convert", folder.path(name), "-"}), "quake");
    }
    check_schema(run_ok({"dump", folder.path("a.sav"), "--format", "json"}), "dump-quake");
    CHECK(run_ok({"convert", folder.path("a.bsp"), "-", "--to", "ent"}) == world + door);
}

TEST_CASE("Content tells a Quake file from others of its extension", "[quake]") {
    const TempFolder folder;
    const auto format_of = [&](const std::string& name, const std::string& bytes) {
        const Result result = run({"dump", folder.write(name, bytes), "--format", "json"});
        return result.status == 0 ? std::string(result.json().root().at("format").string()) : result.err;
    };
    CHECK(format_of("a.MAP", world) == "quake-map");
    CHECK(format_of("b.map", "[Basic]\nName=x\n[Map]\nSize=0,0,1,1\n") == "ini");
    CHECK(format_of("a.sav", make_save("")) == "quake-save");
    CHECK(format_of("no-extension", make_bsp(world)) == "quake-bsp");
    CHECK(has(format_of("model.bsp", "IDP3 and so on"), "an MD3 model"));
    CHECK(has(format_of("wide.ent", std::string("\xFF\xFE{\0\n\0}\0", 8)), "UTF-16"));
    CHECK(has(format_of("mac.map", "// top\r{\r\"a\" \"b\"\r}\r"), "CR alone"));
    CHECK(has(format_of("odd.ent", "{\n\"a\" \"b\"\n\"c d\"\n}\n"), "odd.ent:3"));
    CHECK(has(format_of("open.map", "{\n\"a\" \"b\"\n" + door), "expected a '}' before this entity"));
    const TempFolder others;
    others.write_files(
        "--- script.map\n{\"version\":3}\n--- classes.ent\n<?xml version=\"1.0\"?>\n--- a.ent\n" + world);
    CHECK(validate({others.path()}).empty());
}

TEST_CASE("Edited JSON wins over the layout", "[quake]") {
    const TempFolder folder;
    const std::string json =
        run_ok({"convert", folder.write("a.ent", "{\n  \"a\"  \"1\" // one\n  \"b\" \"2\"\n}\n"), "-"});
    const auto through = [&](std::string_view filter) {
        return run({"convert", folder.write("b.json", jq(json, filter)), "-"});
    };
    CHECK(through(R"(.entities[0].fields = {a: 5, c: [1, 2, 3]} | .entities += [{fields: {d: "e"}}])").out ==
          "{\n  \"a\"  \"5\" // one\n\"c\" \"1 2 3\"\n}\n{\n\"d\" \"e\"\n}\n");
    CHECK(has(through(R"(.entities[0].fields.a = "x\"y")").err, "no quote"));
}

TEST_CASE("Edits of entities change only what was asked", "[quake]") {
    const std::string all = world + "// the gate\n" + door + button;
    CHECK(edited("a.ent", all, {"--kind", "func_button", "--set", "origin=4,5,6.5"}) ==
          replaced(all, "1 2 3", "4 5 6.5"));
    CHECK(edited("a.ent", all, {"--kind", "func_button", "--move", "1,0,-3"}) ==
          replaced(all, "1 2 3", "2 2 0"));
    CHECK(edited("a.ent", all, {"--where", "target=gate", "--unset", "origin"}) ==
          replaced(all, "\"origin\" \"1 2 3\"\n", ""));
    CHECK(edited("a.ent", all, {"--id", "gate", "--delete"}) == world + button);
    CHECK(edited("a.ent", all, {"--id", "gate", "--copy", "hatch"}) == all + replaced(door, "gate", "hatch"));
    CHECK(edited("a.ent", all, {"--id", "gate", "--rename", "hatch"}) ==
          replaced(replaced(all, "\"gate", "\"hatch"), "\"gate", "\"hatch"));
    const std::string map = world + replaced(door, "}", brush + "}");
    CHECK(edited("a.map", map, {"--id", "gate", "--move", "0,0,16"}) ==
          replaced(map, "0 0 0 ) ( 0 8 0 ) ( 8 0 0", "0 0 16 ) ( 0 8 16 ) ( 8 0 16"));
    CHECK(edited("a.sav", make_save(door + button), {"--id", "slot 1", "--delete"}) ==
          make_save("{\n}\n" + button));
    CHECK(edited("a.bsp", make_bsp(world + door), {"--id", "gate", "--set", "speed=250"}) ==
          make_bsp(world + replaced(door, "}", "\"speed\" \"250\"\n}")));
    const TempFolder folder;
    CHECK(run({"edit", folder.write("a.ent", all), "--id", "worldspawn", "--delete", "--in-place"}).status ==
          2);
    CHECK(folder.read("a.ent") == all);
}

TEST_CASE("Entities are compared and merged by meaning", "[quake]") {
    const TempFolder folder;
    const std::string base = replaced(world, "}", brush + "}") + button;
    const std::string more_brushes = replaced(base, brush, brush + "// new\n" + replaced(brush, "8", "9"));
    const std::string path = folder.write("a.map", base);
    CHECK(run({"diff", path, folder.write("b.map", replaced(base, "1 2 3", "1.0 2 3"))}).status == 0);
    CHECK(has(run({"diff", path, folder.write("c.map", more_brushes)}).out, "1 brush added, 0 removed"));
    CHECK(merged(base, replaced(base, "1 2 3", "1 2 9"), more_brushes + door) ==
          replaced(more_brushes, "1 2 3", "1 2 9") + door);
    CHECK(merged(make_save("{\n}\n" + door), make_save("{\n}\n{\n}\n"),
                 make_save(button + door + "{\n}\n" + door)) == make_save(button + "{\n}\n{\n}\n" + door));
}

TEST_CASE("The Quake checks fire on their samples", "[quake]") {
    CHECK(checks_in(validate({project_path("samples/quake-lift/clean")})).empty());
    CHECK(checks_in(validate({project_path("samples/quake-lift/broken")})) ==
          "lost-quote:warning malformed-vector:warning missing-entity-target:warning missing-classname:error "
          "solid-bsp-without-push:error name-for-number:warning");
}

TEST_CASE("The electrodes of an event_lightning have no dangling target", "[quake]") {
    const TempFolder folder;
    const std::string electrode = replaced(button, "gate", "lightning");
    CHECK(validate({folder.write("a.ent", electrode)}).size() == 1);
    CHECK(validate({folder.write("b.ent", electrode + R"({ "classname" "event_lightning" })")}).empty());
}

TEST_CASE("A move type is judged by slot, class and engine", "[quake]") {
    const TempFolder folder;
    const auto block = [](int type) {
        return fmt::format("{{ \"movetype\" \"{}\" \"solid\" \"2\" }}\n", type);
    };
    for (const int type : {0, 3, 5, 6, 8, 10}) {
        CHECK(checks_in(validate({folder.write("a.sav", make_save(block(type)))})).empty());
    }
    for (const int type : {4, 7, 9}) {
        CHECK(checks_in(validate({folder.write("a.sav", make_save(block(type)))})) ==
              "misplaced-movetype:error");
    }
    const std::string gib = folder.write("gib.sav", make_save(block(3) + block(11)));
    CHECK(checks_in(validate({gib})) == "unknown-movetype:warning");
    CHECK(checks_in(validate({gib, "--engine", "quake"})) == "unknown-movetype:error");
    CHECK(checks_in(validate({gib, "--engine", "quakespasm"})).empty());
    CHECK(checks_in(validate({folder.write("a.ent", replaced(door, "}", "\"movetype\" \"6.5\" }"))})) ==
          "unknown-movetype:warning");
    CHECK(checks_in(validate({folder.write("b.ent", replaced(door, "}", "\"solid\" \"4\" }"))})).empty());
}

TEST_CASE("An entity of a save is traced against the BSP in maps", "[quake]") {
    const TempFolder folder;
    const std::string item =
        R"({ "movetype" "6" "origin" "0 0 50" "mins" "-16 -16 -8" "maxs" "16 16 8" "nextthink" "2.45" })";
    const std::string save = folder.write("a.sav", make_save("{\n}\n" + item));
    folder.write("maps/room.bsp", make_bsp(world));
    const Traced trace({save, "--step", "0.1"});
    check_near(vector_in(trace.samples("slot 2").back()), {0, 0, 8.03125});
    CHECK(trace.times_of("think") == std::vector{0.5}); // The save's clock stands at 2.
    const Traced point({folder.path("maps/room.bsp"), "--set", "movetype=toss", "--set", "origin=0,0,64"});
    check_near(vector_in(point.samples("entity").back()), {0, 0, 0.03125});
    CHECK(
        has(run({"trace", folder.write("loop.bsp", make_bsp(world, 0)), "--set", "movetype=6"}).err, "loop"));
    CHECK(has(run({"trace", save, "--set", "movetype=bonce"}).err, "MOVETYPE_BOUNCE"));
    CHECK(has(run({"trace", save, "--event", "1:velocty=0,0,0"}).err, "'velocity'"));
}

TEST_CASE("A compiled brush entity is placed by its model and its origin", "[quake]") {
    const TempFolder folder;
    const std::string bsp = make_bsp(world + R"({ "classname" "func_wall" "model" "*1" "origin" "0 0 100" }
        { "classname" "func_wall" "model" "*2" })");
    const std::string json =
        run_ok({"query", folder.write("a.bsp", bsp), "--kind", "func_wall", "--format", "json"});
    CHECK(jq(json, R"([.records[].key] == ["func_wall at 32,16,108", "func_wall *2"])") == "true\n");
}

TEST_CASE("A BSP compiled without hulls for boxes traces a point, and refuses a box", "[quake]") {
    const TempFolder folder;
    Lines arguments{folder.write("a.bsp", make_bsp(world, std::nullopt)), "--set", "movetype=toss", "--set",
                    "origin=0,0,64"};
    check_near(vector_in(Traced(arguments).samples("entity").back()), {0, 0, 0.03125});
    arguments.insert(arguments.end(), {"--set", "maxs=16,16,16"});
    CHECK(has(trace_error(arguments), "hull"));
}

TEST_CASE("A model under the name of a BSP is passed over in a folder, and refused by name", "[quake]") {
    const TempFolder folder;
    const std::string model = folder.write("b_box.bsp", "IDP3 and so on");
    folder.write("a.ent", world + door);
    CHECK(validate({folder.path()}).empty());
    CHECK(checks_in(validate({model})) == "malformed-file:error");
    const Result query = run({"query", folder.path(), "--id", "gate"});
    CHECK(query.status == 0);
    CHECK(has(query.err, "b_box.bsp: passed over, since it is an MD3 model"));
    CHECK(run({"trace", folder.path(), "--id", "gate"}).status == 0);
}

TEST_CASE("A short vector is only a note where it is 0 or the key is a spare one", "[quake]") {
    const TempFolder folder;
    const auto checks = [&](const std::string& pair) {
        return checks_in(validate({folder.write("a.ent", replaced(door, "}", pair + "}"))}));
    };
    CHECK(checks(R"("angles" "0")") == "malformed-vector:note");
    CHECK(checks(R"("pos1" "2 0")") == "malformed-vector:note");
    CHECK(checks(R"("angles" "90")") == "malformed-vector:warning");
}

TEST_CASE("The wads of a map are a list", "[quake]") {
    const auto with_wads = [](const std::string& wads) {
        return replaced(world, "}", "\"wad\" \"" + wads + "\"\n}");
    };
    CHECK(edited("a.map", with_wads("a.wad"), {"--id", "worldspawn", "--append", "wad=b.wad"}) ==
          with_wads("a.wad;b.wad"));
    CHECK(merged(with_wads("a.wad;b.wad"), with_wads("b.wad"), with_wads("a.wad;b.wad;c.wad")) ==
          with_wads("b.wad;c.wad"));
}

TEST_CASE("A trace names the near ids, and says why an entity stays", "[quake]") {
    const std::string map = project_path("samples/quake-lift/clean/lift.map");
    CHECK(has(trace_error({map, "--id", "pebble", "--id", "lfit"}), "did you mean 'lift'"));
    CHECK(has(trace_error({map, "--id", "pebble", "--duration", "1", "--event", "9:solid=0:pebbel"}),
              "did you mean 'pebble'"));
    CHECK(has(trace_error({map, "--id", "pebble", "--duration", "1", "--event", "9:solid=soft"}), "'soft'"));
    CHECK(Traced({map, "--id", "item_health"}).times_of("idle") == std::vector{0.0});
}
