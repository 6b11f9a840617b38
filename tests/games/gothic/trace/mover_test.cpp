#include "games/gothic/trace/stage_builder.hpp"

using namespace testing;
using formats::Vec3;

// Unless a test gives keyframes, the mover M rises 100 cm in 1 s.
namespace {

constexpr std::string_view motion = "opening open closing closed";

Traced trace_mover(const std::string& fields, const std::string& options = {}) {
    return StageBuilder().mover("M", fields).vob("zCVob", "T").trace("--id M " + options);
}

/// Sides of 300, 400 and 500 cm, so of 3, 4 and 5 s.
StageBuilder::Keyframes triangle() {
    return {{0, 0, 0, 0, 0, 0, 1}, {300, 0, 0, 0, 0, 0, 1}, {300, 400, 0, 0, 0, 0, 1}};
}

} // namespace

TEST_CASE("with no events, one trigger at time 0 opens a mover through its keyframes in turn", "[trace]") {
    const Traced traced = StageBuilder().mover("M", "", triangle()).trace("--id M");
    CHECK(traced.events("M") == Lines{"0 trigger from player", "0 opening", "7 open"});
    CHECK(traced.cell("M", 0, "state") == "closed");
    CHECK(traced.cell("M", 1, "state") == "opening");
    CHECK(traced.position("M", 3) == Vec3{300, 0, 0});
    CHECK(traced.position("M", 5) == Vec3{300, 200, 0});
    CHECK(traced.cell("M", 5, "keyframe") == "1.5");
    CHECK(traced.cell("M", 7, "state") == "open");
    CHECK(traced.end() == 7);
    CHECK(trace_mover("filterFlags=raw:09").events("M", "trigger open") ==
          Lines{"0 trigger from script", "1 open"});
}

TEST_CASE("2STATE_TOGGLE swaps on either event, and reverses under way", "[trace]") {
    const Traced traced = trace_mover("", "--event 0:untrigger --event 2:trigger --event 2.25:untrigger");
    CHECK(traced.events("M", motion) ==
          Lines{"0 opening", "1 open", "2 closing", "2.25 opening", "2.5 open"});
    CHECK(traced.position("M", 2.2)[1] == Approx(80));
    CHECK(traced.position("M", 2.4)[1] == Approx(90));
}

TEST_CASE("2STATE_TRIGGER_CTRL opens on a trigger and closes on an untrigger", "[trace]") {
    const Traced traced =
        trace_mover("moverBehavior=enum:1 stayOpenTimeSec=float:0.5 flags=raw:03",
                    "--event 0:untrigger --event 1:trigger --event 3:trigger --event 4:untrigger");
    CHECK(traced.events("M", motion) == Lines{"1 opening", "2 open", "4 closing", "5 closed"});
    CHECK(traced.events("M", "ignored") == Lines{"0 ignored it is closed", "3 ignored it is open"});
}

TEST_CASE("2STATE_OPEN_TIMED closes after stayOpenTimeSec, which a trigger restarts", "[trace]") {
    const std::string fields = "moverBehavior=enum:2 stayOpenTimeSec=float:3";
    CHECK(trace_mover(fields).events("M", motion) == Lines{"0 opening", "1 open", "4 closing", "5 closed"});
    CHECK(
        trace_mover(fields, "--event 0:trigger --event 2:trigger --event 3:untrigger").events("M", motion) ==
        Lines{"0 opening", "1 open", "5 closing", "6 closed"});
}

TEST_CASE("NSTATE_LOOP goes round, or back and forth as documented", "[trace]") {
    StageBuilder world;
    world.mover("M", "moverBehavior=enum:3", triangle());
    const Traced round = world.trace("--id M --duration 30 --step 0.5");
    CHECK(round.events("M", "lap") == Lines{"12 lap", "24 lap"});
    CHECK(round.position("M", 9.5) == Vec3{150, 200, 0});
    CHECK(round.position("M", 27) == Vec3{300, 0, 0});

    const Traced swinging = world.trace("--id M --duration 30 --model documented");
    CHECK(swinging.events("M", "open closed") == Lines{"7 closed", "14 open", "21 closed", "28 open"});
    CHECK(swinging.position("M", 9) == Vec3{300, 200, 0});

    const Traced endless = world.trace("--id M");
    CHECK(endless.end() == 12);
    CHECK_THAT(endless.assumptions(), has("Not all is at rest"));
}

TEST_CASE("NSTATE_SINGLE_KEYS goes to each keyframe that a controller names", "[trace]") {
    StageBuilder world;
    world.mover("M", "moverBehavior=enum:4", triangle());
    const auto controller = [&](const char* name, const std::string& fields) {
        world.vob("zCMoverControler:zCVob", name, "triggerTarget=string:M " + fields);
    };
    controller("DIRECT", "moverMessage=enum:0 gotoFixedKey=int:2");
    controller("ORDER", "moverMessage=enum:1 gotoFixedKey=int:2");
    controller("NEXT", "moverMessage=enum:2");
    controller("BACK", "moverMessage=enum:3");
    controller("FAR", "moverMessage=enum:0 gotoFixedKey=int:3");

    CHECK(world.trace("--id DIRECT").events("M", "arrived") == Lines{"5 arrived at keyframe 2"});
    CHECK(world.trace("--id ORDER").events("M", "arrived") == Lines{"7 arrived at keyframe 2"});
    CHECK(world.trace("--id BACK").events("M", "arrived") == Lines{"5 arrived at keyframe 2"});
    const Traced stepped =
        world.trace("--id NEXT --event 0:trigger --event 1:trigger --event 10:trigger --event 20:trigger");
    CHECK(stepped.events("M", "arrived ignored") ==
          Lines{"1 ignored it is under way", "3 arrived at keyframe 1", "14 arrived at keyframe 2",
                "25 arrived at keyframe 0"});
    CHECK(stepped.position("M", 5) == Vec3{300, 0, 0});
    CHECK(world.trace("--id FAR").events("M", "ignored") == Lines{"0 ignored its keyframes are 0 to 2"});
    CHECK_THAT(world.trace("--id M").events("M").back(), has("only for a zCMoverControler"));
}

TEST_CASE("as documented, keyframe 0 is open and there are three states", "[trace]") {
    const Traced traced =
        trace_mover("triggerTarget=string:T", "--model documented --event 0:trigger --event 2:trigger");
    CHECK(traced.cell("M", 0, "state") == "open");
    CHECK(traced.cell("M", 0.5, "state") == "moving");
    CHECK(traced.cell("M", 1.5, "state") == "closed");
    CHECK(traced.position("M", 1.5)[1] == 100);
    CHECK(traced.events("T") == Lines{"1 untrigger from M", "3 trigger from M"});
    CHECK(trace_mover("moverBehavior=enum:1", "--model documented").events("M", motion).empty());
}

TEST_CASE("a mover sends a trigger when open and an untrigger when closed", "[trace]") {
    const Traced traced = trace_mover("triggerTarget=string:t", "--event 0:trigger --event 2:trigger");
    CHECK(traced.events("T") == Lines{"1 trigger from M", "3 untrigger from M"});
}

TEST_CASE("a mover's filters come before its movement", "[trace]") {
    const auto starts = [](const std::string& fields, const std::string& events) {
        return trace_mover(fields, events).events("M", "opening closing");
    };
    // filterFlags: 1 trigger, 2 touch, 4 damage, 8 objects, 0x10 player, 0x20 NPCs.
    CHECK(starts("filterFlags=raw:3e", "--event 0:trigger --event 1:touch") == Lines{"1 opening"});
    CHECK(starts("filterFlags=raw:39", "--event 0:touch --event 1:damage=9 --event 2:trigger") ==
          Lines{"2 opening"});
    const std::string senders = "--event 0:trigger=object --event 2:trigger=player --event 4:trigger=npc";
    CHECK(starts("filterFlags=raw:09", senders) == Lines{"0 opening"});
    CHECK(starts("filterFlags=raw:11", senders) == Lines{"2 opening"});
    CHECK(starts("filterFlags=raw:21", senders) == Lines{"4 opening"});
    CHECK(starts("filterFlags=raw:01 respondToVobName=string:T", senders + " --event 6:trigger=T") ==
          Lines{"6 opening"});

    const std::string thrice = "--event 0:trigger --event 2:trigger --event 4:trigger";
    CHECK(starts("numCanBeActivated=int:2", thrice) == Lines{"0 opening", "2 closing"});
    CHECK(starts("retriggerWaitSec=float:4", thrice) == Lines{"0 opening", "4 closing"});
    CHECK(starts("fireDelaySec=float:0.3", "") == Lines{"0.3 opening"});
    CHECK(starts("damageThreshold=float:20", "--event 0:damage=19 --event 1:damage=20") ==
          Lines{"1 opening"});
}

TEST_CASE("a mover can be enabled, disabled and toggled", "[trace]") {
    const Traced traced =
        trace_mover("flags=raw:04", "--event 0:trigger --event 1:enable --event 1:trigger "
                                    "--event 1.5:disable --event 3:trigger --event 4:toggle "
                                    "--event 4:trigger --event 6:toggle --event 7:trigger");
    CHECK(traced.events("M", motion) == Lines{"1 opening", "2 open", "4 closing", "5 closed"});
    CHECK(traced.cell("M", 0, "disabled") == "true");
    CHECK(traced.position("M", 1.8)[1] == Approx(80));
}

TEST_CASE("events may have the engine's names", "[trace]") {
    const Traced traced =
        trace_mover("moverBehavior=enum:1", "--event 0:OnDisable --event 0:OnToggleDisabled "
                                            "--event 1:OnTrigger --event 3:onuntrigger");
    CHECK(traced.events("M", motion) == Lines{"1 opening", "2 open", "3 closing", "4 closed"});
}

TEST_CASE("all eight sounds play, and a locked mover stays", "[trace]") {
    const Traced traced =
        trace_mover("moverLocked=bool:1 numCanBeActivated=int:2 sfxOpenStart=string:A sfxOpenEnd=string:B "
                    "sfxMoving=string:C "
                    "sfxCloseStart=string:D sfxCloseEnd=string:E sfxLock=string:F sfxUnlock=string:G "
                    "sfxUseLocked=string:H",
                    "--event 0:trigger --event 1:unlock --event 2:trigger --event 4:trigger --event 6:lock");
    CHECK(traced.events("M", "sound sound-stops") ==
          Lines{"0 sound H (sfxUseLocked)", "1 sound G (sfxUnlock)", "2 sound A (sfxOpenStart)",
                "2 sound C (sfxMoving)", "3 sound-stops C (sfxMoving)", "3 sound B (sfxOpenEnd)",
                "4 sound D (sfxCloseStart)", "4 sound C (sfxMoving)", "5 sound-stops C (sfxMoving)",
                "5 sound E (sfxCloseEnd)", "6 sound F (sfxLock)"});
    CHECK(traced.position("M", 0.5)[1] == 0);
    CHECK(traced.cell("M", 0.5, "locked") == "true");
}

TEST_CASE("what blocks a moving mover takes touchBlockerDamage", "[trace]") {
    const Traced traced =
        trace_mover("touchBlockerDamage=float:25", "--event 0:trigger --event 0.5:block=npc --event 2:block");
    CHECK(traced.events("M", "deals-damage ignored") ==
          Lines{"0.5 deals-damage 25 to npc", "2 ignored it is at rest"});
}

TEST_CASE("autoLinkEnabled carries whoever set the mover off", "[trace]") {
    CHECK(trace_mover("autoLinkEnabled=bool:1").position("player", 0.5) == Vec3{0, 50, 0});
    const Traced crate = trace_mover("autoLinkEnabled=bool:1", "--event 1:trigger=T");
    CHECK(crate.position("T", 0.5) == Vec3{10, 20, 30});
    CHECK(crate.position("T", 1.5) == Vec3{10, 20 + 50, 30});
    CHECK_THROWS(trace_mover("autoLinkEnabled=bool:0", "--event 1:trigger=T").position("T", 1.5));
}

TEST_CASE("a mover animated by its visual names its animations", "[trace]") {
    StageBuilder world;
    world.mover("M", "visual=string:DOOR.mds moveSpeed=float:9 speedType=enum:1 posLerpType=enum:1", {});
    const std::string events = "--id M --event 0:trigger --event 3:trigger --event 6:lock --event 9:unlock ";
    const Traced traced =
        world.trace(events + world.scenario(R"({"version": 1, "setup": {"animation_seconds": 2}})"));
    CHECK(traced.events("M", "animation") ==
          Lines{"0 animation T_CLOSED_2_OPEN", "2 animation S_OPEN", "3 animation T_OPEN_2_CLOSED",
                "5 animation S_CLOSED", "6 animation T_UNLOCKED_2_LOCKED", "8 animation S_LOCKED",
                "9 animation T_LOCKED_2_UNLOCKED", "11 animation S_UNLOCKED"});
    CHECK(traced.cell("M", 0, "animation") == "S_CLOSED");
    CHECK(traced.cell("M", 1, "state") == "opening");
    CHECK(traced.position("M", 1) == Vec3{10, 20, 30});

    const Traced documented = world.trace(events + "--model documented");
    CHECK(documented.cell("M", 0, "animation") == "S_OPEN");
    CHECK(documented.cell("M", 6.5, "animation") == "T_UNLOCKED_TO_LOCKED");
    CHECK(documented.cell("M", 9.5, "animation") == "T_LOCKED_TO_UNLOCKED");
}

TEST_CASE("a saved mover starts from its stored state", "[trace]") {
    const auto saved = [](const std::string& fields, const std::string& events) {
        return StageBuilder()
            .saved()
            .mover("M", fields + " countCanBeActivated=int:-1", triangle())
            .trace("--id M " + events);
    };
    const Traced open = saved("moverState=enum:0 actKeyframeF=float:2", "");
    CHECK(open.position("M", 0) == Vec3{300, 400, 0});
    CHECK(open.events("M", motion) == Lines{"0 closing", "7 closed"});

    // Keyframe 1.25 is 3 s + 1 s along the way of 7 s.
    const Traced closing = saved("moverState=enum:3 actKeyframeF=float:1.25", "--event 9:enable");
    CHECK(closing.position("M", 0) == Vec3{300, 100, 0});
    CHECK(closing.events("M", motion) == Lines{"4 closed"});
    CHECK(saved("moverState=enum:1 actKeyframeF=float:1.25", "--event 9:enable").events("M", motion) ==
          Lines{"3 open"});

    CHECK(saved("moverState=enum:2 countCanBeActivated=int:0", "").events("M", motion).empty());
    CHECK(saved("moverState=enum:2 isEnabled=bool:0", "").events("M", motion).empty());
    CHECK(saved("moverState=enum:2 flags=raw:05", "").events("M", motion).empty());
    CHECK(saved("moverState=enum:0 moverBehavior=enum:4 actKeyframe=int:1", "--event 0:next-key")
              .events("M", "arrived") == Lines{"4 arrived at keyframe 2"});
}

TEST_CASE("a saved mover that a chain reaches later has been moving since time 0", "[trace]") {
    const Traced traced = StageBuilder()
                              .saved()
                              .lever("L", "triggerTarget=string:M")
                              .mover("M", "moverState=enum:1 actKeyframeF=float:0.5")
                              .mover("FAR", "moverState=enum:1 actKeyframeF=float:0.5")
                              .trace("--id L --event 2:use");
    CHECK(traced.events("M", motion) == Lines{"0.5 open", "2 closing", "3 closed"});
    CHECK(traced.events("FAR").empty());
}
