#include "support/small_mod.hpp"
#include "support/support.hpp"

#include <formats/zengin.hpp>

#include <cmath>
#include <limits>

using namespace testing;

namespace {

namespace zen_api = formats::zengin;
using ZenEncoding = zen_api::Archive::Encoding;

std::string gate_sample() {
    return project_path("samples/gothic-gate/clean/worlds/GATE.ZEN");
}

zen_api::Archive gate_in(ZenEncoding encoding) {
    return zen_api::Archive::parse(zen_api::Archive::open(gate_sample()).bytes(encoding), "GATE.ZEN");
}

/// Each VOB as "PARENT/NAME", and each way as "FROM-TO".
std::vector<std::string> outline_of(const zen_api::Archive& world) {
    std::vector<std::string> lines;
    for (const zen_api::Vob& vob : world.vobs()) {
        const auto parent = vob.parent();
        lines.push_back((parent ? parent->name() : "") + "/" + vob.name());
    }
    for (const zen_api::Way& way : world.ways()) {
        lines.push_back(way.from.name() + "-" + way.to.name());
    }
    return lines;
}

} // namespace

TEST_CASE("the typed API reads and changes a mover in each encoding", "[library]") {
    using zen_api::Mover;
    const auto encoding = GENERATE(ZenEncoding::ascii, ZenEncoding::binary, ZenEncoding::bin_safe);
    const auto world = gate_in(encoding);
    CHECK(world.encoding() == encoding);
    const Mover gate = world.movers().at(0);
    CHECK(gate == world.vob("gate").value());
    CHECK(gate.class_name() == "zCMover");
    CHECK(gate.parent().value().name() == "GATEHOUSE");
    CHECK(gate.position() == zen_api::Vector3{0, 150, 0});
    CHECK(gate.target() == "GATE_OPENED");
    CHECK(gate.max_activations() == -1);
    CHECK(gate.behavior() == Mover::Behavior::open_timed);
    CHECK(gate.speed_type() == Mover::SpeedType::slow_start_end);
    CHECK(gate.keyframes().at(1) == zen_api::Keyframe{{0, 400, 0}, {}});
    CHECK(gate.sound(Mover::Sound::close_end) == "GATE_THUD");
    CHECK(gate.get<std::string>("posLerpType") == "LINEAR");
    CHECK(world.vob("GATE_LEVER").value().get<int>("hitpoints") == 10);

    const std::vector<zen_api::Keyframe> path{{{0, 150, 0}, {}}, {{1, 2, 3}, {0, 1, 0, 0}}, {{4, 5, 6}, {}}};
    gate.set_keyframes(path);
    gate.set_speed(0.5F);
    gate.set_behavior(Mover::Behavior::loop);
    gate.set_interpolation(Mover::Interpolation::curve);
    gate.set_sound(Mover::Sound::moving, "QUIETSCH\xC3\x84");
    gate.set_visual("OTHER.3DS");
    gate.set("moverLocked", true);
    gate.set("respondToVobName", "HERO");
    gate.parent().value().move_by({10, 0, 0});
    const TempFolder folder;
    world.save(folder.path("NEW.ZEN"));

    const Mover saved = zen_api::Archive::open(folder.path("NEW.ZEN")).movers().at(0);
    CHECK(saved.keyframes().size() == 3);
    CHECK(saved.keyframes().at(1) == zen_api::Keyframe{{11, 2, 3}, {0, 1, 0, 0}});
    CHECK(saved.position() == zen_api::Vector3{10, 150, 0});
    CHECK(saved.speed() == 0.5F);
    CHECK(saved.behavior() == Mover::Behavior::loop);
    CHECK(saved.interpolation() == Mover::Interpolation::curve);
    CHECK(saved.sound(Mover::Sound::moving) == "QUIETSCH\xC3\x84");
    CHECK(saved.visual() == "OTHER.3DS");
    CHECK(saved.get<bool>("moverLocked") == true);
    CHECK(saved.get<std::string>("respondToVobName") == "HERO");
}

TEST_CASE("the typed API changes only the line of a value", "[library]") {
    const auto world = zen_api::Archive::open(gate_sample());
    world.movers().at(0).set_speed(0.25F);
    CHECK(world.bytes() ==
          replaced(read_bytes(gate_sample()), "moveSpeed=float:0.125", "moveSpeed=float:0.25"));
}

TEST_CASE("the typed API adds, reparents and removes, between saves too", "[library]") {
    const auto encoding = GENERATE(ZenEncoding::ascii, ZenEncoding::binary, ZenEncoding::bin_safe);
    auto world = gate_in(encoding);
    const std::string original = world.bytes();
    const auto reopened = [&] { return zen_api::Archive::parse(world.bytes(), "NEW.ZEN"); };
    const zen_api::Vob house = world.vob("GATEHOUSE").value();
    const zen_api::Mover door(world.add_vob("zCMover", "DOOR", {1, 2, 3}, house));
    CHECK(!door.get("moveSpeed"));
    door.set_speed(door.speed() * 2);
    CHECK_THROWS_WITH(door.set_speed(1), has("does not store"));
    door.set_keyframes({{{1, 2, 3}, {}}, {{1, 9, 3}, {}}});
    door.set_speed(1);
    const zen_api::Waypoint first = world.waypoints().at(0);
    const zen_api::Waypoint added = world.add_waypoint("WP_NEW", {7, 8, 9});
    world.add_way(first, added);
    world.add_way(added, first);
    CHECK(outline_of(reopened()) == outline_of(world));
    CHECK(reopened().ways().size() == gate_in(encoding).ways().size() + 1);
    CHECK(reopened().waypoint("wp_new").value().position() == zen_api::Vector3{7, 8, 9});
    CHECK(zen_api::Mover(reopened().vob("DOOR").value()).speed() == 1);
    CHECK(reopened().vob("DOOR").value().parent().value().name() == "GATEHOUSE");

    world.remove_way(added, first);
    added.remove();
    door.remove();
    CHECK(world.bytes() == original);

    const zen_api::Mover gate = world.movers().at(0);
    const zen_api::Vob lever = world.vob("GATE_LEVER").value();
    gate.set_parent(world.vob("LIFT"));
    house.remove();
    first.remove();
    CHECK(lever.is_removed());
    CHECK(gate.parent().value().name() == "LIFT");
    CHECK(!reopened().vob("GATE_LEVER"));
    CHECK(outline_of(reopened()) == outline_of(world));
    CHECK_THROWS_WITH(lever.name(), has("'GATE_LEVER': it has been removed"));
    CHECK_THROWS_AS(gate.set_parent(house), formats::Error);
}

TEST_CASE("misuse of the typed API throws and changes nothing", "[library]") {
    const auto encoding = GENERATE(ZenEncoding::ascii, ZenEncoding::binary, ZenEncoding::bin_safe);
    auto world = gate_in(encoding);
    const std::string original = world.bytes();
    const auto outline = outline_of(world);
    const zen_api::Mover gate = world.movers().at(0);
    const zen_api::Vob house = gate.parent().value();
    CHECK_THROWS_WITH(gate.set("moveSped", 1), has(to_string(gate.place())) && has("'moveSpeed'"));
    CHECK_THROWS_WITH(gate.set("moveSpeed", "fast"), has("expected a finite number"));
    CHECK_THROWS_WITH(gate.set("vobName", 1), has("expected text"));
    CHECK_THROWS_WITH(gate.get<int>("vobName"), has("expected a whole number"));
    CHECK_THROWS_AS(gate.set("moverBehavior", "SIDEWAYS"), formats::Error);
    CHECK_THROWS_AS(gate.set("numKeyframes", 9), formats::Error);
    CHECK_THROWS_AS(gate.set("keyframes", formats::Value{formats::Value::List{{1.0}}}), formats::Error);
    CHECK_THROWS_AS(gate.set_speed(std::nanf("")), formats::Error);
    CHECK_THROWS_AS(gate.set_name("\xE9\x96\x80"), formats::Error);
    CHECK_THROWS_WITH(zen_api::Mover(house), has("expected a zCMover, found zCVob"));
    CHECK_THROWS_WITH(house.set_parent(gate), has("below itself"));
    CHECK_THROWS_WITH(gate.set_parent(gate_in(encoding).vob("LIFT")), has("another"));
    CHECK_THROWS_WITH(world.add_vob("zCMovr", "A", {}), has("'zCMover'"));
    CHECK_THROWS_AS(world.add_vob("zCWaypoint", "A", {}), formats::Error);
    CHECK_THROWS_AS(world.add_vob("zCVob", "\xE9\x96\x80", {}), formats::Error);
    CHECK_THROWS_AS(world.add_way(world.waypoints().at(0), world.waypoints().at(0)), formats::Error);
    CHECK(world.bytes() == original);
    CHECK(outline_of(world) == outline);

    // The house could move, but its child cannot.
    constexpr float far = std::numeric_limits<float>::max();
    gate.move_by({far, 0, 0});
    const std::string moved = world.bytes();
    CHECK_THROWS_WITH(house.move_by({far, 0, 0}), has("too large"));
    CHECK(world.bytes() == moved);

    // A text that was refused has not settled the code page.
    gate.set_name("\xD0\x96");
    CHECK(world.take_warnings().size() == 1);
}
