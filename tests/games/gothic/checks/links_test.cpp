#include "games/gothic/checks/excerpts.hpp"

namespace {

using namespace testing;

std::string write_linked_world(const TempFolder& folder) {
    write_world_excerpts(folder, R"(--- world.zen.json
{"class": "oCMobSwitch", "fields": {"vobName": "LEVER", "triggerTarget": "list"}},
{"class": "zCTriggerList", "fields": {"vobName": "LIST", "fireDelaySec": 1,
  "triggerTarget0": "GATE", "fireDelay0": 0.5, "triggerTarget1": "SAY \"HI\"", "fireDelay1": 0}},
{"class": "zCMover", "fields": {"vobName": "GATE"}},
{"class": "zCMover", "fields": {"vobName": "GATE", "trafoOSToWSPos": [100,0,0]}},
{"class": "oCTriggerScript", "fields": {"vobName": "TRAP", "scriptFunc": "Spring"}}
)");
    return folder.path("world.zen");
}

} // namespace

TEST_CASE("dump --links lists who sends to whom", "[gothic-links]") {
    const TempFolder folder;
    const std::string world = write_linked_world(folder);
    CHECK(run_ok({"dump", world, "--links"}) == world + R"(: 4 links, 1 to no VOB of this file

LEVER (oCMobSwitch)
  triggerTarget  sends to list (zCTriggerList)

LIST (zCTriggerList)
  triggerTarget0  sends to GATE (2 zCMover) after 1.5 s
  triggerTarget1  sends to SAY "HI" (missing) after 1 s

TRAP (oCTriggerScript)
  scriptFunc  calls Spring
)");
    const std::string json = run_ok({"dump", world, "--links", "--format", "json"});
    check_schema(json, "dump-links");
    CHECK(
        jq(json,
           ".links[1] | .delay == 1.5 and .targets == [\"GATE:zCMover@0,0,0\", \"GATE:zCMover@100,0,0\"]") ==
        "true\n");
}

TEST_CASE("dump --links --id keeps what leads to a VOB and what follows from it", "[gothic-links]") {
    const TempFolder folder;
    const std::string world = write_linked_world(folder);
    const auto names_around = [&](const std::string& id) {
        return jq(run_ok({"dump", world, "--links", "--id", id, "--format", "json"}),
                  "[.links[].name[:4]] | add");
    };
    CHECK(names_around("gate") == "\"listGATE\"\n");
    CHECK(names_around("LEVER") == "\"listGATESAY \"\n");
    CHECK(names_around("TRAP") == "\"Spri\"\n");
    CHECK(run({"dump", world, "--links", "--id", "LEVRE"}).status == 2);
}

TEST_CASE("dump --links draws one Graphviz node for each name", "[gothic-links]") {
    const TempFolder folder;
    CHECK(run_ok({"dump", write_linked_world(folder), "--links", "--id", "LIST", "--format", "dot"}) ==
          R"(digraph links {
  rankdir=LR;
  node [shape=box];
  "LEVER" [label="LEVER\noCMobSwitch"];
  "LIST" [label="list\nzCTriggerList"];
  "LEVER" -> "LIST" [label=""];
  "GATE" [label="GATE\n2 zCMover"];
  "LIST" -> "GATE" [label="triggerTarget0 after 1.5 s"];
  "SAY \"HI\"" [label="SAY \"HI\"\nmissing", color=red, fontcolor=red, style=dashed];
  "LIST" -> "SAY \"HI\"" [label="triggerTarget1 after 1 s"];
}
)");
}
