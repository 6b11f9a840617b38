#include "games/gothic/trace/stage_builder.hpp"

using namespace testing;

namespace {

constexpr std::string_view list_chain = "zCTriggerList:zCTrigger:zCVob";

Traced trace_list(const std::string& process, const std::string& events) {
    StageBuilder world;
    world.trigger("L",
                  "listProcess=enum:" + process +
                      " numTarget=int:3 triggerTarget0=string:A fireDelay0=float:0.5 triggerTarget1=string:B "
                      "fireDelay1=float:0 triggerTarget2=string:C fireDelay2=float:2",
                  list_chain);
    return world.vob("zCVob", "A").vob("zCVob", "B").vob("zCVob", "C").trace("--id L " + events);
}

/// What the code master of the levers A, B and C says, as they are used a second apart.
Lines try_code(const std::string& fields, const std::string& levers) {
    StageBuilder world;
    world.vob("zCCodeMaster:zCVob", "CODE",
              fields + " triggerTarget=string:YES triggerTargetFailure=string:NO numSlaves=int:3 "
                       "slaveVobName0=string:A slaveVobName1=string:b slaveVobName2=string:C");
    for (const char* name : {"A", "B", "C", "X"}) {
        world.lever(name, "triggerTarget=string:CODE");
    }
    std::string events;
    for (std::size_t index = 0; index < levers.size(); ++index) {
        events += " --event " + std::to_string(index) + ":use:" + levers[index];
    }
    return world.trace(events).who("not-found");
}

} // namespace

TEST_CASE("a lever shows all that it sets off, and when", "[trace]") {
    const Traced traced = StageBuilder()
                              .lever("LEVER", "triggerTarget=string:RELAY onStateFunc=string:PULLED")
                              .trigger("RELAY", "triggerTarget=string:GATE fireDelaySec=float:2")
                              .mover("GATE", "triggerTarget=string:DONE")
                              .trigger("DONE", "scriptFunc=string:GATE_DONE triggerTarget=string:GONE",
                                       "oCTriggerScript:zCTrigger:zCVob")
                              .mover("OTHER")
                              .trace("--id LEVER --event 1:use");
    CHECK(traced.who("trigger") == Lines{"1 RELAY", "3 GATE", "4 DONE", "4 GONE"});
    CHECK(traced.events("LEVER", "script") == Lines{"1 script PULLED"});
    CHECK(traced.events("DONE", "script") == Lines{"4 script GATE_DONE"});
    CHECK(traced.who("not-found") == Lines{"4 GONE"});
    CHECK(traced.position("GATE", 0)[1] == 0);
    CHECK(traced.position("GATE", 3.5)[1] == 50);
    CHECK_THAT(traced.json(), !has("OTHER"));
}

TEST_CASE("with no events, a switch is used", "[trace]") {
    const Traced traced = StageBuilder().lever("L", "onStateFunc=string:PULLED").trace("--id L");
    CHECK(traced.events("L") == Lines{"0 use from player", "0 script PULLED"});
}

TEST_CASE("filters go by whoever set the chain off, and then by the mover that has arrived", "[trace]") {
    // filterFlags: 1 trigger, 8 objects, 0x10 player.
    StageBuilder world;
    world.lever("LEVER", "triggerTarget=string:CODE")
        .vob("zCCodeMaster:zCVob", "CODE",
             "triggerTarget=string:F numSlaves=int:1 slaveVobName0=string:LEVER")
        .vob("zCMessageFilter:zCVob", "F", "triggerTarget=string:LIST onTrigger=enum:1")
        .trigger("LIST", "filterFlags=raw:11 numTarget=int:1 triggerTarget0=string:A", list_chain)
        .mover("A", "filterFlags=raw:11 autoLinkEnabled=bool:1 triggerTarget=string:B")
        .mover("B", "filterFlags=raw:09");
    const Traced traced = world.trace("--id LEVER");
    CHECK(traced.who("open") == Lines{"1 A", "2 B"});
    CHECK(traced.events("A", "trigger carries") == Lines{"0 trigger from LIST", "0 carries player"});
    CHECK_THAT(traced.assumptions(), has("whoever set the chain off"));
    CHECK(world.trace("--id LEVER --event 0:use=npc").events("LIST", "ignored") ==
          Lines{"0 ignored respondToNPC is off"});
}

TEST_CASE("every VOB of the target's name gets the event", "[trace]") {
    const Traced traced =
        StageBuilder().lever("L", "triggerTarget=string:gate").mover("GATE").mover("GATE").trace("--id L");
    CHECK(traced.who("open").size() == 2);
}

TEST_CASE("a switch turns on and off, unless it rewinds", "[trace]") {
    const auto sent = [](const std::string& rewind) {
        return StageBuilder()
            .lever("L", "triggerTarget=string:T rewind=bool:" + rewind)
            .vob("zCVob", "T")
            .trace("--id L --event 0:use --event 1:use")
            .events("T");
    };
    CHECK(sent("0") == Lines{"0 trigger from L", "1 untrigger from L"});
    CHECK(sent("1") == Lines{"0 trigger from L", "1 trigger from L"});
}

TEST_CASE("a trigger passes on untriggers only with sendUntrigger", "[trace]") {
    const auto sent = [](const std::string& flags) {
        return StageBuilder()
            .trigger("Z", "triggerTarget=string:T flags=raw:" + flags)
            .vob("zCVob", "T")
            .trace("--id Z --event 0:touch --event 1:untouch --event 2:untrigger")
            .events("T");
    };
    CHECK(sent("07") == Lines{"0 trigger from Z", "1 untrigger from Z", "2 untrigger from Z"});
    CHECK(sent("03") == Lines{"0 trigger from Z"});
}

TEST_CASE("a trigger list sends to all, the next or a random one", "[trace]") {
    CHECK(trace_list("0", "").who("trigger") == Lines{"0 L", "0.5 A", "0.5 B", "2.5 C"});
    CHECK(trace_list("0", "--event 0:untrigger").who("untrigger") == Lines{"0 L", "0.5 A", "0.5 B", "2.5 C"});
    const std::string events = "--event 0:trigger --event 10:trigger --event 20:trigger --event 30:trigger";
    CHECK(trace_list("1", events).who("trigger") ==
          Lines{"0 L", "0.5 A", "10 L", "10 B", "20 L", "22 C", "30 L", "30.5 A"});
    // MT19937 with seed 1 starts 1791095845, 4282876139, 3093770124, 4005303368: modulo 3, 1 2 0 2.
    const Traced random = trace_list("2", events);
    CHECK(random.who("trigger") == Lines{"0 L", "0 B", "10 L", "12 C", "20 L", "20.5 A", "30 L", "32 C"});
    CHECK_THAT(random.assumptions(), has("seed 1"));
    // With seed 5489 it starts 3499211612, which is 2 modulo 3.
    CHECK(trace_list("2", "--seed 5489").who("trigger") == Lines{"0 L", "2 C"});
}

TEST_CASE("a message filter turns one event into another", "[trace]") {
    const Lines names{"", "trigger", "untrigger", "enable", "disable", "toggle"};
    for (std::size_t choice = 1; choice < names.size(); ++choice) {
        const Traced traced =
            StageBuilder()
                .vob("zCMessageFilter:zCVob", "F",
                     "triggerTarget=string:T onTrigger=enum:0 onUntrigger=enum:" + std::to_string(choice))
                .vob("zCVob", "T")
                .trace("--id F --event 0:trigger --event 1:untrigger");
        CHECK(traced.events("T") == Lines{"1 " + names[choice] + " from F"});
    }
}

TEST_CASE("all that a message sets off at once comes before the next message", "[trace]") {
    const Traced traced =
        StageBuilder()
            .trigger("L", "numTarget=int:2 triggerTarget0=string:ON triggerTarget1=string:M", list_chain)
            .vob("zCMessageFilter:zCVob", "ON", "triggerTarget=string:M onTrigger=enum:3")
            .mover("M", "flags=raw:00")
            .trace("--id L");
    CHECK(traced.who("open") == Lines{"1 M"});
}

TEST_CASE("a code master waits for its slaves", "[trace]") {
    CHECK(try_code("", "CXAB") == Lines{"3 YES"});
    CHECK(try_code("", "AABC") == Lines{"3 YES"});
    CHECK(try_code("untriggerCancels=bool:1", "AABCA") == Lines{"4 YES"});
    CHECK(try_code("orderRelevant=bool:1", "ABC") == Lines{"2 YES"});
    CHECK(try_code("orderRelevant=bool:1", "BAC") == Lines{"2 NO"});
    CHECK(try_code("orderRelevant=bool:1 firstFalseIsFailure=bool:1", "BA") == Lines{"0 NO"});
}

TEST_CASE("level changes and cutscenes appear as events", "[trace]") {
    const Traced traced =
        StageBuilder()
            .trigger("A", "levelName=string:MINE.ZEN", "oCTriggerChangeLevel:zCTrigger:zCVob")
            .trigger("B", "triggerTarget=string:INTRO.CS", "oCCSTrigger:zCTrigger:zCVob")
            .trace("--id ?");
    CHECK(traced.events("A").back() == "0 change-level MINE.ZEN");
    CHECK(traced.events("B").back() == "0 cutscene INTRO.CS");
    CHECK(traced.who("not-found").empty());
}

TEST_CASE("endless chains stop", "[trace]") {
    StageBuilder slow;
    slow.trigger("A", "triggerTarget=string:A fireDelaySec=float:2");
    CHECK(slow.trace("--id A --duration 5").who("trigger") == Lines{"0 A", "2 A", "4 A"});
    CHECK_THAT(slow.trace("--id A").assumptions(), has("Not all is at rest"));

    StageBuilder doubling;
    doubling.trigger("A", "numTarget=int:2 triggerTarget0=string:A triggerTarget1=string:A", list_chain);
    CHECK(doubling.trace("--id A").who("endless-chain") == Lines{"0 A"});
}

TEST_CASE("unknown ids, events and values get an error that helps", "[trace]") {
    StageBuilder world;
    world.mover("GATE").lever("LEVER", "");
    CHECK_THAT(world.error("--id GATTE"), has("did you mean 'GATE'"));
    CHECK_THAT(world.error("--id DRAWBRIDGE"), has("GATE or LEVER"));
    CHECK_THAT(world.error("--event 0:trigger:LEVVER"), has("did you mean 'LEVER'"));
    CHECK_THAT(world.error(""), has("expected --id") && has("GATE"));
    CHECK_THAT(world.error("--id GATE --event 0:triger"), has("did you mean 'trigger'"));
    CHECK_THAT(world.error("--id GATE --event 0:explode"), has("untrigger, enable"));
    CHECK_THAT(world.error("--id GATE --event 0:damage"), has("expected a value"));
    CHECK_THAT(world.error("--id GATE --event 0:goto-key=1.5"), has("the number of a keyframe"));
    CHECK_THAT(world.error("--id GATE --event 0:touch=wolf"), has("'wolf'"));
    CHECK_THAT(world.error("--id GATE " + world.scenario(R"({"version": 1, "setup": {"sead": 2}})")),
               has("sead"));
}
