#include "games/gothic/trace/stage_builder.hpp"

#include <cmath>

using namespace testing;
using formats::Vec3;

namespace {

const float half_root = std::sqrt(0.5F);

/// Three segments of 100 cm, so of 1 s each.
StageBuilder::Keyframes three_steps() {
    return {{0, 0, 0, 0, 0, 0, 1}, {0, 100, 0, 0, 0, 0, 1}, {0, 200, 0, 0, 0, 0, 1}, {0, 300, 0, 0, 0, 0, 1}};
}

/// East, then north, 100 cm each.
StageBuilder::Keyframes corner() {
    return {{0, 0, 0, 0, 0, 0, 1}, {100, 0, 0, 0, 0, 0, 1}, {100, 0, 100, 0, 0, 0, 1}};
}

/// Where local Z points: the third column of the matrix of the stored quaternion's conjugate.
Vec3 forward(const Traced& traced, double time) {
    const auto stored = traced.sample("M", time).at("rotation").items(4);
    const double x = -stored[0].number();
    const double y = -stored[1].number();
    const double z = -stored[2].number();
    const double w = stored[3].number();
    return {2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)};
}

} // namespace

TEST_CASE("moveSpeed is in centimetres a millisecond, and segments take whole ones", "[trace]") {
    // 100 / 0.25 = 400 ms; 100 / 0.3 = 333.3 ms; 100 / 1000 = 0.1 ms, which is raised to 1.
    const auto [speed, arrival] = GENERATE(table<std::string, std::string>(
        {{"0.25", "0.4 open"}, {"0.3", "0.333 open"}, {"1000", "0.001 open"}}));
    CHECK(StageBuilder().mover("M", "moveSpeed=float:" + speed).trace("--id M").events("M", "open") ==
          Lines{arrival});
}

TEST_CASE("each speed type eases its own segments", "[trace]") {
    // A quarter into a segment of 100 cm.
    constexpr double a = 0.25;
    constexpr double even = 100 * a;
    constexpr double in = 100 * (2 * a * a - a * a * a);
    constexpr double out = 100 * (a + a * a - a * a * a);
    constexpr double both = 100 * (3 * a * a - 2 * a * a * a);
    const std::vector<Vec3> expected{{even, even, even}, {in, even, out}, {in, even, even}, {even, even, out},
                                     {both, both, both}, {in, in, in},    {out, out, out}};
    for (std::size_t type = 0; type < expected.size(); ++type) {
        const Traced traced = StageBuilder()
                                  .mover("M", "speedType=enum:" + std::to_string(type), three_steps())
                                  .trace("--id M --step 0.25");
        for (const int segment : {0, 1, 2}) {
            CAPTURE(type, segment);
            CHECK(traced.position("M", segment + a)[1] == Approx(100 * segment + expected[type][segment]));
        }
        CHECK(traced.events("M", "open") == Lines{"3 open"});
    }
    const Traced single = StageBuilder().mover("M", "speedType=enum:1").trace("--id M --step 0.25");
    CHECK(single.position("M", a)[1] == Approx(both));
}

TEST_CASE("closing runs back through the same easing", "[trace]") {
    const Traced traced = StageBuilder()
                              .mover("M", "speedType=enum:2")
                              .trace("--id M --event 0:trigger --event 2:trigger --step 0.25");
    // A quarter into closing, a is 0.75.
    CHECK(traced.position("M", 2.25)[1] == Approx(100 * (2 * 0.5625 - 0.421875)));
}

TEST_CASE("a loop is eased only by the segment types", "[trace]") {
    const auto height = [](const std::string& type) {
        return StageBuilder()
            .mover("M", "moverBehavior=enum:3 speedType=enum:" + type)
            .trace("--id M")
            .position("M", 0.5)[1];
    };
    CHECK(height("2") == Approx(50));
    CHECK(height("5") == Approx(37.5));
}

TEST_CASE("LINEAR goes straight and CURVE swings out", "[trace]") {
    CHECK(StageBuilder().mover("M", "posLerpType=enum:0", corner()).trace("--id M").position("M", 0.5) ==
          Vec3{50, 0, 0});
    // Half-way, a Hermite is the middle plus (leaving - arriving) / 8, with tangents 100,0,0 and 100,0,100.
    const Traced curve = StageBuilder().mover("M", "posLerpType=enum:1", corner()).trace("--id M");
    CHECK(curve.position("M", 0.5) == Vec3{50, 0, -12.5});
    CHECK(curve.position("M", 1) == Vec3{100, 0, 0});
    // In a loop the keyframe before 0 is the last, so it leaves along 0,0,-100.
    const Traced loop =
        StageBuilder().mover("M", "posLerpType=enum:1 moverBehavior=enum:3", corner()).trace("--id M");
    CHECK(loop.position("M", 0.5) == Vec3{50 - 100.0 / 8, 0, -200.0 / 8});
    CHECK(StageBuilder().mover("M", "posLerpType=enum:1").trace("--id M").position("M", 0.2)[1] ==
          Approx(20));
}

TEST_CASE("rotation takes the shortest arc, whatever posLerpType is", "[trace]") {
    // The negated quaternion of a quarter turn is the same turn.
    const StageBuilder::Keyframes keyframes{
        {0, 0, 0, 0, 0, 0, 1}, {100, 0, 0, 0, -half_root, 0, -half_root}, {100, 0, 100, 0, 1, 0, 0}};
    for (const char* lerp : {"posLerpType=enum:0", "posLerpType=enum:1"}) {
        const Traced traced = StageBuilder().mover("M", lerp, keyframes).trace("--id M");
        CHECK(traced.sample("M", 0.2).at("degrees_turned").number() == Approx(0.2 * 90));
        CHECK(traced.sample("M", 1.5).at("degrees_turned").number() == Approx(135));
        CHECK_THAT(traced.assumptions(), !has("estimate"));
    }
}

TEST_CASE("a turn on the spot is timed by an estimate, and says so", "[trace]") {
    const StageBuilder::Keyframes half_turn{{0, 0, 0, 0, 0, 0, 1}, {0, 0, 0, 0, 1, 0, 0}};
    // 0.5 turns / 0.25 = 2 s; 0.5 / (0.0009765625 * 300) = 1.7066 s.
    const Traced fast = StageBuilder().mover("M", "moveSpeed=float:0.25", half_turn).trace("--id M");
    CHECK(fast.events("M", "opening open") == Lines{"0 opening the time is an estimate", "2 open"});
    CHECK_THAT(fast.assumptions(), has("estimate"));
    const Traced slow = StageBuilder().mover("M", "moveSpeed=float:0.0009765625", half_turn).trace("--id M");
    CHECK(slow.events("M", "open") == Lines{"1.706 open"});
}

TEST_CASE("autoRotate faces the mover the way it goes", "[trace]") {
    const std::string options = "--id M --event 0:trigger --event 3:trigger";
    const Traced traced = StageBuilder().mover("M", "autoRotate=bool:1", corner()).trace(options);
    CHECK(forward(traced, 0.5)[0] == Approx(1));
    CHECK(forward(traced, 1.5)[2] == Approx(1));
    CHECK(forward(traced, 3.5)[2] == Approx(-1));
    CHECK(forward(traced, 4.5)[0] == Approx(-1));
    CHECK(forward(StageBuilder().mover("M", "autoRotate=bool:0", corner()).trace(options), 0.5)[2] ==
          Approx(1));
}

TEST_CASE("a mover with no usable path stays, and says why", "[trace]") {
    const auto reason = [](const char* fields, const StageBuilder::Keyframes& keyframes) {
        const Traced traced = StageBuilder().mover("M", fields, keyframes).trace("--id M");
        CHECK(traced.position("M", 0.1) == Vec3{10, 20, 30});
        return traced.events("M", "ignored").at(0);
    };
    CHECK_THAT(reason("", {}), has("fewer than two keyframes"));
    CHECK_THAT(reason("", {{1, 2, 3, 0, 0, 0, 1}}), has("fewer than two keyframes"));
    CHECK_THAT(reason("moveSpeed=float:0", corner()), has("moveSpeed"));
    CHECK_THAT(reason("", {{0, 0, 0, 0, 0, 0, 1}, {NAN, 0, 0, 0, 0, 0, 1}}), has("not a finite number"));
}
