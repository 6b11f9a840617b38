#include "base/geometry.hpp"
#include "games/gothic/checks/inspection.hpp"
#include "games/gothic/trace/path.hpp"

#include <algorithm>

namespace formats::gothic {
namespace {

using tracing::Keyframe;
using zengin::Object;

constexpr Check wrong_keyframe_count{
    .name = "wrong-keyframe-count",
    .severity = Severity::error,
    .summary = "A mover's `numKeyframes` is not the number of keyframes in its data.",
    .why = "The game reads 28 bytes for each keyframe that the count promises, so it drops the end of "
           "the path or moves to places that nobody set.",
    .wrong = "--- world.zen\n[% zCMover:zCTrigger:zCVob 39936 0]\n  numKeyframes=int:2\n"
             "  keyframes=raw:0000000000000000000000000000000000000000000000000000803f\n[]\n",
    .right = "--- world.zen\n[% zCMover:zCTrigger:zCVob 39936 0]\n  numKeyframes=int:1\n"
             "  keyframes=raw:0000000000000000000000000000000000000000000000000000803f\n[]\n",
};

constexpr std::string_view lifting_gate = R"(--- world.zen.json
{"class": "zCMover", "fields": {"moveSpeed": 0.1, "trafoOSToWSPos": [0,0,0],
  "keyframes": [[0,0,0, 0,0,0,1], [0,200,0, 0,0,0,1]]}}
)";

constexpr Check mover_without_speed{
    .name = "mover-without-speed",
    .severity = Severity::warning,
    .summary = "A mover has a path, but its `moveSpeed` is not above 0.",
    .why = "It never gets to the next keyframe. The speed is in centimetres a millisecond.",
    .wrong = R"(--- world.zen.json
{"class": "zCMover", "fields": {"moveSpeed": 0, "trafoOSToWSPos": [0,0,0],
  "keyframes": [[0,0,0, 0,0,0,1], [0,200,0, 0,0,0,1]]}}
)",
    .right = lifting_gate,
};

constexpr Check mover_without_wait{
    .name = "mover-without-wait",
    .severity = Severity::warning,
    .summary = "A 2STATE_OPEN_TIMED mover has no time to stay open.",
    .why = "It turns back the moment that it is open, so nobody gets through. That suits a trap, which "
           "is why it is a note for a mover that does damage.",
    .wrong = R"(--- world.zen.json
{"class": "zCMover", "fields": {"moverBehavior": "2STATE_OPEN_TIMED", "stayOpenTimeSec": 0}}
)",
    .right = R"(--- world.zen.json
{"class": "zCMover", "fields": {"moverBehavior": "2STATE_OPEN_TIMED", "stayOpenTimeSec": 5}}
)",
};

constexpr Check mover_off_keyframe{
    .name = "mover-off-keyframe",
    .severity = Severity::warning,
    .summary = "A mover does not stand on its first keyframe.",
    .why = "Keyframes are in world space and do not follow when a mover is moved or copied. It jumps "
           "back to the old place when it starts. `modfile edit --move` moves both.",
    .wrong = R"(--- world.zen.json
{"class": "zCMover", "fields": {"moveSpeed": 0.1, "trafoOSToWSPos": [500,0,0],
  "keyframes": [[0,0,0, 0,0,0,1], [0,200,0, 0,0,0,1]]}}
)",
    .right = lifting_gate,
};

constexpr Check bad_quaternion{
    .name = "bad-quaternion",
    .severity = Severity::warning,
    .summary = "The rotation of a keyframe is not a quaternion of length 1.",
    .why = "The mover is squashed or stretched as it turns. No rotation is 0, 0, 0, 1.",
    .wrong = R"(--- world.zen.json
{"class": "zCMover", "fields": {"moveSpeed": 0.1, "trafoOSToWSPos": [0,0,0],
  "keyframes": [[0,0,0, 0,0,0,1], [0,200,0, 0,0,0,0]]}}
)",
    .right = lifting_gate,
};

constexpr Check duplicate_keyframe{
    .name = "duplicate-keyframe",
    .severity = Severity::warning,
    .summary = "Two neighbouring keyframes have the same place and rotation.",
    .why = "The time between keyframes comes from their distance, so it is no pause: the key was "
           "probably set twice.",
    .wrong = R"(--- world.zen.json
{"class": "zCMover", "fields": {"moveSpeed": 0.1, "trafoOSToWSPos": [0,0,0],
  "keyframes": [[0,0,0, 0,0,0,1], [0,0,0, 0,0,0,1]]}}
)",
    .right = lifting_gate,
};

constexpr std::string_view steered_lift = R"(--- world.zen.json
{"class": "zCMoverControler", "fields": {"triggerTarget": "LIFT", "gotoFixedKey": 1}},
{"class": "zCMover", "fields": {"vobName": "LIFT", "moverBehavior": "NSTATE_SINGLE_KEYS",
  "keyframes": [[0,0,0, 0,0,0,1], [0,200,0, 0,0,0,1]]}}
)";

constexpr Check wrong_controller_target{
    .name = "wrong-controller-target",
    .severity = Severity::warning,
    .summary = "A zCMoverControler is aimed at something other than an NSTATE_SINGLE_KEYS mover.",
    .why = "Only such a mover obeys a controller. Others are worked by a plain trigger.",
    .wrong = R"(--- world.zen.json
{"class": "zCMoverControler", "fields": {"triggerTarget": "LIFT", "gotoFixedKey": 1}},
{"class": "zCMover", "fields": {"vobName": "LIFT", "moverBehavior": "2STATE_TOGGLE",
  "keyframes": [[0,0,0, 0,0,0,1], [0,200,0, 0,0,0,1]]}}
)",
    .right = steered_lift,
};

constexpr Check missing_keyframe{
    .name = "missing-keyframe",
    .severity = Severity::warning,
    .summary = "A zCMoverControler sends a mover to a keyframe that it does not have.",
    .why = "Keyframes count from 0, so the last is one less than their number.",
    .wrong = R"(--- world.zen.json
{"class": "zCMoverControler", "fields": {"triggerTarget": "LIFT", "gotoFixedKey": 2}},
{"class": "zCMover", "fields": {"vobName": "LIFT", "moverBehavior": "NSTATE_SINGLE_KEYS",
  "keyframes": [[0,0,0, 0,0,0,1], [0,200,0, 0,0,0,1]]}}
)",
    .right = steered_lift,
};

constexpr Check ignored_mover_setting{
    .name = "ignored-mover-setting",
    .severity = Severity::note,
    .summary = "A mover or controller has a setting that its behaviour does not use.",
    .why = "It does no harm, but another behaviour may have been meant.",
    .wrong = R"(--- world.zen.json
{"class": "zCMover", "fields": {"moverBehavior": "2STATE_TOGGLE", "stayOpenTimeSec": 10}}
)",
    .right = R"(--- world.zen.json
{"class": "zCMover", "fields": {"moverBehavior": "2STATE_OPEN_TIMED", "stayOpenTimeSec": 10}}
)",
};

constexpr std::size_t keyframe_size = 28;

double rotation_length(const Keyframe& keyframe) {
    const auto [x, y, z, w] = keyframe.rotation;
    return std::hypot(std::hypot(x, y), std::hypot(z, w));
}

bool check_keyframe_count(WorldInspection& inspection, const Object& mover) {
    const zengin::Entry count = mover.field("numKeyframes");
    const zengin::StoredValue data = mover.field("keyframes").value;
    std::string scratch;
    const std::size_t size = data.payload(scratch).size();
    const std::int64_t stated = count.value.integer();
    if (!count || stated * std::int64_t{keyframe_size} == static_cast<std::int64_t>(size)) {
        return true;
    }
    // Without any data, or with data that is not hex, the field checks have named the cause.
    if (mover.field("keyframes") && data.is_well_formed()) {
        inspection.add(
            wrong_keyframe_count, {mover, count},
            {fmt::format("'numKeyframes' says {}, but 'keyframes' holds {}{}", stated,
                         counted(size / keyframe_size, "keyframe"),
                         size % keyframe_size == 0 ? "" : " and " + counted(size % keyframe_size, "byte"))});
    }
    return false;
}

bool is_same_pose(const Keyframe& a, const Keyframe& b) {
    // The opposite quaternion is the same rotation.
    auto opposite = b.rotation;
    std::ranges::transform(opposite, opposite.begin(), std::negate{});
    return a.position == b.position && (a.rotation == b.rotation || a.rotation == opposite);
}

void check_path(WorldInspection& inspection, const Object& mover, const std::vector<Keyframe>& keyframes) {
    // Enough for a quaternion typed with two digits, each of whose four parts is off by up to 0.005.
    constexpr double length_tolerance = 0.02;
    const Spot spot = spot_of(mover, "keyframes");
    const auto bad = std::ranges::find_if(keyframes, [](const Keyframe& keyframe) {
        const double length = rotation_length(keyframe);
        return std::isfinite(length) && std::abs(length - 1) > length_tolerance;
    });
    if (bad != keyframes.end()) {
        inspection.add(
            bad_quaternion, spot,
            {fmt::format("expected a quaternion of length 1 in keyframe {}, found one of length {:.3g}",
                         bad - keyframes.begin(), rotation_length(*bad))});
    }
    if (const auto same = std::ranges::adjacent_find(keyframes, is_same_pose); same != keyframes.end()) {
        const auto first = same - keyframes.begin();
        inspection.add(duplicate_keyframe, spot,
                       {fmt::format("keyframes {} and {} are the same{}", first, first + 1,
                                    keyframes.size() == 2 ? ", so the mover does not move" : "")});
    }
    const Spot speed = spot_of(mover, "moveSpeed");
    if (keyframes.size() >= 2 && speed.entry && speed.entry.value.is_well_formed() &&
        speed.entry.value.real() <= 0) {
        inspection.add(mover_without_speed, speed,
                       {fmt::format("expected a 'moveSpeed' above 0, found {}",
                                    format_number(speed.entry.value.real()))});
    }
}

void check_start(WorldInspection& inspection, const Object& mover, const Keyframe& first) {
    constexpr double tolerance_cm = 1;
    const Spot position = spot_of(mover, "trafoOSToWSPos");
    const double distance = distance_between(position.entry.value.vec3(), first.position);
    if (position.entry && position.entry.value.is_well_formed() && std::isfinite(distance) &&
        distance > tolerance_cm) {
        inspection.add(
            mover_off_keyframe, position,
            {fmt::format(
                 "the mover stands {:.0f} cm from its first keyframe, which is at {:.0f},{:.0f},{:.0f}",
                 distance, first.position[0], first.position[1], first.position[2]),
             "move the keyframes with the mover, or put it back"});
    }
}

void check_settings(WorldInspection& inspection, const Object& mover) {
    constexpr float editor_wait = 2;
    const std::string_view behaviour = mover.choice("moverBehavior");
    const auto ignored = [&](std::string_view field) {
        inspection.add(ignored_mover_setting, spot_of(mover, field),
                       {fmt::format("a {} mover does not use this '{}'", behaviour, field)});
    };
    const Spot wait = spot_of(mover, "stayOpenTimeSec");
    const float seconds = wait.entry.value.real();
    if (behaviour == "2STATE_OPEN_TIMED") {
        if (wait.entry && wait.entry.value.is_well_formed() && seconds <= 0) {
            inspection.add(mover_without_wait, wait,
                           {.message = fmt::format(
                                "expected a 'stayOpenTimeSec' above 0 for 2STATE_OPEN_TIMED, found {}",
                                format_number(seconds)),
                            .milder = note_if(mover.real("touchBlockerDamage") > 0)});
        }
    } else if (!behaviour.empty() && seconds > 0 && seconds != editor_wait) {
        ignored("stayOpenTimeSec");
    }
    // A loop has no start or end to slow down at.
    if (behaviour == "NSTATE_LOOP" && mover.choice("speedType").starts_with("SLOW_")) {
        ignored("speedType");
    }
}

void check_fixed_key(WorldInspection& inspection, const Object& controller, const Object& mover) {
    const Spot key = spot_of(controller, "gotoFixedKey");
    const std::int32_t wanted = key.entry.value.integer();
    const std::int32_t count = mover.integer("numKeyframes");
    const std::string_view message = controller.choice("moverMessage");
    if (!message.starts_with("GOTO_KEY_FIXED")) {
        if (wanted != 0 && !message.empty()) {
            inspection.add(ignored_mover_setting, key,
                           {fmt::format("{} does not use 'gotoFixedKey'", message)});
        }
    } else if (wanted < 0 || wanted >= count) {
        inspection.add(
            missing_keyframe, key,
            {fmt::format("{} has {}, so there is no keyframe {}", inspection.quoted(mover.text("vobName")),
                         counted(static_cast<std::uint32_t>(count), "keyframe"), wanted),
             "keyframes count from 0"});
    }
}

void check_mover(WorldInspection& inspection, const Object& mover) {
    check_settings(inspection, mover);
    const std::vector<Keyframe> keyframes = tracing::read_keyframes(mover);
    if (!check_keyframe_count(inspection, mover) || keyframes.empty()) {
        return;
    }
    check_path(inspection, mover, keyframes);
    // In a save it stands wherever it has got to.
    if (!inspection.is_save()) {
        check_start(inspection, mover, keyframes.front());
    }
}

void check_controller(WorldInspection& inspection, const Object& controller) {
    const Spot target = spot_of(controller, "triggerTarget");
    const World& world = inspection.world();
    std::string found;
    bool is_obeyed = false;
    for (const std::uint32_t vob : world.named(target.entry.value.bytes)) {
        const Object& object = world.vobs()[vob].object;
        const std::string_view behaviour = object.choice("moverBehavior");
        if (behaviour == "NSTATE_SINGLE_KEYS") {
            is_obeyed = true;
            check_fixed_key(inspection, controller, object);
        } else if (!behaviour.empty()) {
            found = fmt::format("mover with {}", behaviour);
        } else if (found.empty() && !object.is_a("zCMover")) {
            found = printable(object.class_name());
        }
    }
    if (!is_obeyed && !found.empty()) {
        inspection.add(wrong_controller_target, target,
                       {fmt::format("expected an NSTATE_SINGLE_KEYS mover, but {} is a {}",
                                    inspection.quoted(target.entry.value.bytes), found)});
    }
}

void check_movers(WorldInspection& inspection) {
    for (const zengin::Object& vob : inspection.vobs_of("zCMover")) {
        check_mover(inspection, vob);
    }
    for (const zengin::Object& vob : inspection.vobs_of("zCMoverControler")) {
        check_controller(inspection, vob);
    }
}

} // namespace

const WorldChecks mover_checks{{&wrong_keyframe_count, &mover_without_speed, &mover_without_wait,
                                &mover_off_keyframe, &bad_quaternion, &duplicate_keyframe,
                                &wrong_controller_target, &missing_keyframe, &ignored_mover_setting},
                               check_movers};

} // namespace formats::gothic
