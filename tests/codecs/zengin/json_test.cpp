#include "codecs/zengin/archives.hpp"

using namespace testing;
using namespace testing::zen;
using Lines = std::vector<std::string>;

namespace {

const std::string gate = R"((.. | objects | select(.fields?.vobName == "GATE")))";
const std::string roots = ".objects[0].objects.VobTree.children";
const std::string net = ".objects[0].objects.WayNet.objects.net";

std::string edited(std::string_view archive, const std::string& filter) {
    const Result result = through_jq(archive, filter);
    INFO(result.err);
    REQUIRE(result.status == 0);
    return result.out;
}

std::string refusal(const std::string& filter, const std::string& encoding = "ascii") {
    const Result result = through_jq(gate_world(encoding), filter);
    CHECK(result.status == 2);
    CHECK(result.out.empty());
    return result.err;
}

} // namespace

TEST_CASE("the JSON of an archive follows its schemas", "[zengin]") {
    const std::string odd = replaced(replaced(gate_world(), "childs0=int:10", " childs0=int:9"),
                                     "speedType=enum:1", "mood=float:1.0");
    check_schema(to_json(odd), "zengin");
    check_schema(to_json(gate_world("binsafe")), "zengin");
    const TempFolder folder;
    check_schema(run_ok({"dump", folder.write("a.zen", gate_world()), "--format", "json", "--id", "GATE*"}),
                 "dump-zengin");
}

TEST_CASE("changing one value in the JSON changes just that value", "[zengin]") {
    const std::string world = gate_world();
    CHECK(edited(world, gate + ".fields.moveSpeed = 0.5") == replaced(world, "float:0.125", "float:0.5"));
    for (const char* value : {"6", R"("seg_slow_end")"}) {
        CHECK(edited(world, gate + ".fields.speedType = " + value) ==
              replaced(world, "speedType=enum:1", "speedType=enum:6"));
    }
    for (const std::string& encoding : encodings) {
        const std::string before = gate_world(encoding);
        CHECK(changes(before,
                      edited(before, gate + R"(.fields |= (.cdStatic = true | .flags -= ["isEnabled"]))")) ==
              Lines{"change GATE cdStatic", "change GATE flags"});
    }
}

TEST_CASE("an edited value wins over the spelling that rides beside it", "[zengin]") {
    const std::string world =
        replaced(replaced(gate_world(), "float:0.125", "float:.1250"), "vec3:0 150 0", "vec3:0.0 150.0 0.0");
    CHECK(edited(world, gate + ".fields.moveSpeed = 2") == replaced(world, "float:.1250", "float:2"));
    CHECK(edited(world, gate + ".fields.trafoOSToWSPos[1] = 9") ==
          replaced(world, "0.0 150.0 0.0", "0.0 9 0.0"));
}

TEST_CASE("counts are worked out on the way back", "[zengin]") {
    const std::string more = gate + ".fields.keyframes += [[0, 9, 0, 0, 0, 0, 1]]";
    CHECK_THAT(edited(gate_world(), more), !has("numKeyframes=int:2"));
    CHECK_THAT(edited(replaced(gate_world(), "moverLocked", "extra=int:1\nmoverLocked"), more),
               !has("numKeyframes=int:2"));

    const Result none = through_jq(gate_world(), gate + ".fields.keyframes = []");
    CHECK_THAT(none.out, has("numKeyframes=int:0\n\t\t\tsfxOpenStart"));
    CHECK_THAT(none.err, has("left out 'moveSpeed' of zCMover 'GATE'"));

    const std::string list = edited(gate_world(), roots + R"( += [{class: "zCTriggerList",
        fields: {triggerTarget7: "B", fireDelay7: 2, triggerTarget3: "A"}}])");
    CHECK_THAT(list, has("numTarget=int:2\n\t\t\ttriggerTarget0=string:A\n\t\t\tfireDelay0=float:0\n"
                         "\t\t\ttriggerTarget1=string:B\n\t\t\tfireDelay1=float:2\n"));
}

TEST_CASE("a field that is left out of many VOBs is one notice", "[zengin]") {
    const Result result = through_jq(gate_world(), R"(.game = "gothic1")");
    CHECK_THAT(result.err, has("left out 'zbias' of zCVobStartpoint 'START' and 13 more"));
}

TEST_CASE("a tree 80 deep passes through jq", "[zengin]") {
    const std::string deep = edited(gate_world(), roots + R"( = reduce range(80) as $level ([];
        [{class: "zCMover", fields: {keyframes: [[0, $level, 0, 0, 0, 0, 1]]}, children: .}]))");
    CHECK(ask_dump(deep, ".vob_count") == "80");
    CHECK(edited(deep, ".") == deep);
}

TEST_CASE("VOBs can be added and removed in the JSON", "[zengin]") {
    for (const std::string& encoding : encodings) {
        INFO(encoding);
        const std::string world = gate_world(encoding);
        // The first barrel defines the mesh that the second refers to.
        const std::string fewer = edited(world, "del(" + roots + "[8])");
        check_consistent(fewer);
        CHECK(changes(world, fewer) == Lines{"remove zCVob:GATE_BARREL.3DS@-500,50,650"});

        const std::string copied = edited(world, roots + " |= [.[8] | .fields.vobName = \"THIRD\"] + .");
        check_consistent(copied);
        CHECK(changes(world, copied) == Lines{"add THIRD"});
        CHECK(ask_dump(copied, ".defined_objects") == "30");

        const std::string added = edited(world, roots + R"( += [{class: "oCMobDoor",
            fields: {vobName: "NEW", visual: "door.mds", trafoOSToWSPos: [1, 2, 3]}}])");
        check_consistent(added);
        CHECK(ask(added,
                  roots + "[-1] | [.version, .objects.visual.class, .fields.hitpoints, .fields.bbox3DWS]") ==
              R"([64513,"zCModel",10,[1,2,3,1,2,3]])");
    }
}

TEST_CASE("a VOB that is given another mesh stops sharing the old one", "[zengin]") {
    const std::string world = edited(gate_world(), roots + R"([9].fields.visual = "CRATE.3DS")");
    check_consistent(world);
    CHECK_THAT(world, !has("[visual \xA7"));
}

TEST_CASE("wrong counts are fixed once the tree changes", "[zengin]") {
    const std::string wrong =
        replaced(replaced(gate_world(), "childs0=int:10", "childs0=int:4"), "objects 29", "objects 77");
    check_consistent(edited(wrong, roots + R"( += [{class: "zCVobSpot"}])"));
}

TEST_CASE("waypoints and ways can be added and removed in the JSON", "[zengin]") {
    const Result cut = through_jq(gate_world(), "del(" + net + ".waypoints[1])");
    check_consistent(cut.out);
    CHECK_THAT(cut.err, has("left out 2 ways"));
    CHECK_THAT(cut.out, has("numWaypoints=int:1\n\t\t\t[waypoint0 zCWaypoint"));

    const std::string longer = edited(gate_world(), net + R"( |= (.waypoints += [{class: "zCWaypoint",
        fields: {wpName: "WELL"}}] | .ways += [["yard", "WELL"]]))");
    check_consistent(longer);
    CHECK(changes(gate_world(), longer) == Lines{"add WELL", "add WELL--YARD"});
}

TEST_CASE("a camera's keyframe leaves the VOB tree with its definition", "[zengin]") {
    const std::string world = edited(gate_world(), roots + R"( += [{class: "zCCSCamera", objects: {positions:
        [{class: "zCCamTrj_KeyFrame", id: 90}, {class: "zCCamTrj_KeyFrame", id: 91}]}, children: [{ref: 91}, {ref: 90}]}])");
    CHECK(ask_dump(world, "[.vob_count, .tree_references]") == "[15,2]");
    const std::string shorter = edited(world, "del(" + roots + "[-1].objects.positions[0])");
    check_consistent(shorter);
    CHECK_THAT(shorter, has("numPos=int:1"));
    CHECK(ask_dump(shorter, ".tree_references") == "1");
}

TEST_CASE("wrong JSON is refused with its path", "[zengin]") {
    CHECK_THAT(refusal(gate + ".fields.moveSpeeed = 1"),
               has(".children[1].children[0].fields.moveSpeeed") && has("did you mean 'moveSpeed'"));
    CHECK_THAT(refusal(gate + R"(.fields.moveSpeed = "fast")"), has("expected a number"));
    CHECK_THAT(refusal(gate + R"(.fields.speedType = "SLOW_STRAT")"), has("did you mean 'SLOW_START'"));
    CHECK_THAT(refusal(gate + ".fields.bbox3DWS = [1, 2]"), has("expected 6 numbers"));
    CHECK_THAT(refusal(gate + ".fields.keyframes[0] = [1, 2]"), has("7 items"));
    CHECK_THAT(refusal(gate + ".fields.numKeyframes = 3"), has("expected 2"));
    CHECK_THAT(refusal(gate + R"(.fields.sfxLock = "a\nb")"), has("line break"));
    CHECK_THAT(refusal(gate + R"(.fields.sfxLock = "Ж")"), has("1252") && has("'codepage'"));
    CHECK_THAT(refusal(gate + ".ways = []"), has("only a zCWayNet"));
    CHECK_THAT(refusal(".objects[0].objects.VobTree.objects = {}"), has("only 'children'"));
    CHECK_THAT(refusal(gate + R"(.class = "zCMovr")"), has("did you mean 'zCMover'"));
    CHECK_THAT(refusal(gate + " |= del(.class)"), has("'class'"));
    CHECK_THAT(refusal(gate + ".fields.zbias = 32", "binsafe"), has("0 to 31 in a packed VOB"));
    CHECK_THAT(refusal(gate + ".fields.speedType = 256", "binary"), has("0 to 255"));
}

TEST_CASE("a way cannot end at an id or name that two waypoints have", "[zengin]") {
    const std::string copy = net + R"(.waypoints |= [.[0] | .fields.wpName = "NEW")";
    CHECK_THAT(refusal(copy + "] + ."), has(".waypoints[1].id") && has("NEW"));
    CHECK_THAT(refusal(net + " |= (.waypoints += .waypoints | .ways += .ways)"), has("no other waypoint"));
    CHECK(changes(gate_world(), edited(gate_world(), copy + " | del(.id)] + .")) == Lines{"add NEW"});
    CHECK_THAT(refusal(net + R"( |= (.waypoints += [{class: "zCWaypoint", fields: {wpName: "yard"}}] |
        .ways = [["YARD", .waypoints[0].id]]))"),
               has(".ways[0][0]") && has("only one waypoint"));
}
