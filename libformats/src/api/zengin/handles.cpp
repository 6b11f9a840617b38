#include "api/zengin/open_archive.hpp"
#include "base/text/text.hpp"
#include "games/gothic/records/fields.hpp"

#include <type_traits>

namespace formats::zengin {
namespace {

constexpr std::array<std::string_view, 8> mover_sound_keys{"sfxOpenStart",  "sfxOpenEnd",  "sfxMoving",
                                                           "sfxCloseStart", "sfxCloseEnd", "sfxLock",
                                                           "sfxUnlock",     "sfxUseLocked"};

Vector3 vector_at(const Node& node, std::string_view key) {
    std::array<float, 3> numbers{};
    node.value(key).floats(numbers);
    return {numbers[0], numbers[1], numbers[2]};
}

Vec3 offset_between(const Vector3& from, const Vector3& to) {
    return {double{to.x} - from.x, double{to.y} - from.y, double{to.z} - from.z};
}

[[noreturn]] void fail_not_a(const ArchiveObject& object, std::string_view wanted) {
    throw Error(object.place(), fmt::format("expected a {}, found {} {}", wanted,
                                            printable(object.class_name()), in_quotes(object.name())));
}

ArchiveObject of_class(const ArchiveObject& object, std::string_view wanted) {
    if (!object.is_a(wanted)) {
        fail_not_a(object, wanted);
    }
    return object;
}

/// An enum whose values go from 0 to `last`.
template <class T>
T known_choice(OpenArchive& archive, std::size_t member, std::string_view key, int number, T last) {
    if (number < 0 || number > static_cast<int>(last)) {
        archive.fail(member, fmt::format("{}: expected a number from 0 to {}, found {}", key,
                                         static_cast<int>(last), number));
    }
    return static_cast<T>(number);
}

template <class T> T choice_at(OpenArchive& archive, std::size_t member, std::string_view key, T last) {
    return known_choice(archive, member, key, archive.node(member).value(key).integer(), last);
}

/// A field that is not stored reads as 0, and may be set to that.
template <class T>
void set_choice(OpenArchive& archive, std::size_t member, std::string_view key, T value, T last) {
    const auto number = static_cast<int>(value);
    known_choice(archive, member, key, number, last);
    if (number != archive.node(member).value(key).integer()) {
        archive.set(member, key, {std::int64_t{number}});
    }
}

std::string_view sound_key(OpenArchive& archive, std::size_t member, Mover::Sound moment) {
    known_choice(archive, member, "sound", static_cast<int>(moment), Mover::Sound::use_locked);
    return mover_sound_keys.at(static_cast<std::size_t>(moment));
}

/// Nothing when the value is no T.
template <class T> std::optional<T> value_as(const Value& value) {
    if constexpr (std::is_same_v<T, Value>) {
        return value;
    } else if constexpr (std::is_floating_point_v<T>) {
        const auto number = number_in(value);
        return number ? std::optional(static_cast<T>(*number)) : std::nullopt;
    } else {
        const auto* held = value.as<std::conditional_t<std::is_same_v<T, int>, std::int64_t, T>>();
        return held != nullptr ? std::optional(static_cast<T>(*held)) : std::nullopt;
    }
}

} // namespace

std::string ArchiveObject::class_name() const {
    return std::string(class_of(&archive_->node(number_)));
}
bool ArchiveObject::is_a(std::string_view name) const {
    return archive_->is_a(number_, name);
}
std::string ArchiveObject::name() const {
    return archive_->name(number_);
}

void ArchiveObject::set_name(std::string_view name) const {
    const std::string_view key = name_key(archive_->node(number_));
    if (key.empty()) {
        archive_->fail(number_, "it has no name");
    }
    set(key, std::string(name));
}

Place ArchiveObject::place() const {
    return archive_->place(number_);
}
bool ArchiveObject::is_removed() const {
    return archive_->is_removed(number_);
}
std::vector<std::string> ArchiveObject::field_names() const {
    return archive_->field_names(number_);
}

template <class T> std::optional<T> ArchiveObject::get(std::string_view field) const {
    const std::optional<Value> value = archive_->get(number_, field);
    std::optional<T> typed = value ? value_as<T>(*value) : std::nullopt;
    if (value && !typed) {
        const std::string_view wanted = std::is_same_v<T, bool>       ? "a bool"
                                        : std::is_same_v<T, int>      ? "a whole number"
                                        : std::is_floating_point_v<T> ? "a number"
                                                                      : "text";
        archive_->fail(number_, fmt::format("{}: expected {}, found {}", printable(field), wanted,
                                            in_quotes(to_string(*value))));
    }
    return typed;
}

template std::optional<Value> ArchiveObject::get(std::string_view) const;
template std::optional<bool> ArchiveObject::get(std::string_view) const;
template std::optional<int> ArchiveObject::get(std::string_view) const;
template std::optional<float> ArchiveObject::get(std::string_view) const;
template std::optional<double> ArchiveObject::get(std::string_view) const;
template std::optional<std::string> ArchiveObject::get(std::string_view) const;

void ArchiveObject::set(std::string_view field, const Value& value) const {
    archive_->set(number_, field, value);
}

Vob::Vob(const ArchiveObject& object) : ArchiveObject(object) {
    if (archive_->role(number_) != OpenArchive::Role::vob) {
        fail_not_a(object, "VOB of the VOB tree");
    }
}

Vector3 Vob::position() const {
    return vector_at(archive_->node(number_), "trafoOSToWSPos");
}
void Vob::move_by(const Vector3& offset) const {
    archive_->move(number_, to_vec3(offset));
}
void Vob::move_to(const Vector3& position) const {
    archive_->move(number_, offset_between(this->position(), position));
}
std::string Vob::visual() const {
    return archive_->text(number_, "visual");
}
void Vob::set_visual(std::string_view file) const {
    set("visual", std::string(file));
}

std::optional<Vob> Vob::parent() const {
    const std::size_t above = archive_->parent(number_);
    return above == no_record ? std::nullopt : std::optional(Vob(ArchiveObject(archive_, above)));
}

std::vector<Vob> Vob::children() const {
    std::vector<Vob> below;
    for (const std::size_t child : archive_->children(number_)) {
        below.emplace_back(ArchiveObject(archive_, child));
    }
    return below;
}

void Vob::set_parent(const std::optional<Vob>& parent) const {
    if (parent) {
        archive_->require_own(*parent->archive_, parent->number_);
    }
    archive_->set_parent(number_, parent ? parent->number_ : no_record);
}

void Vob::remove() const {
    archive_->remove(number_);
}

Trigger::Trigger(const ArchiveObject& object) : Vob(of_class(object, "zCTrigger")) {}

std::string Trigger::target() const {
    return archive_->text(number_, "triggerTarget");
}
void Trigger::set_target(std::string_view name) const {
    set("triggerTarget", std::string(name));
}
float Trigger::fire_delay() const {
    return archive_->node(number_).value("fireDelaySec").real();
}
void Trigger::set_fire_delay(float seconds) const {
    set("fireDelaySec", seconds);
}
float Trigger::retrigger_wait() const {
    return archive_->node(number_).value("retriggerWaitSec").real();
}
void Trigger::set_retrigger_wait(float seconds) const {
    set("retriggerWaitSec", seconds);
}
int Trigger::max_activations() const {
    return archive_->node(number_).value("numCanBeActivated").integer();
}
void Trigger::set_max_activations(int count) const {
    set("numCanBeActivated", count);
}

Mover::Mover(const ArchiveObject& object) : Trigger(of_class(object, "zCMover")) {}

Mover::Behavior Mover::behavior() const {
    return choice_at(*archive_, number_, "moverBehavior", Behavior::single_keys);
}
void Mover::set_behavior(Behavior behavior) const {
    set_choice(*archive_, number_, "moverBehavior", behavior, Behavior::single_keys);
}
float Mover::speed() const {
    return archive_->node(number_).value("moveSpeed").real();
}

void Mover::set_speed(float speed) const {
    if (speed != this->speed()) {
        set("moveSpeed", speed);
    }
}

Mover::Interpolation Mover::interpolation() const {
    return choice_at(*archive_, number_, "posLerpType", Interpolation::curve);
}
void Mover::set_interpolation(Interpolation interpolation) const {
    set_choice(*archive_, number_, "posLerpType", interpolation, Interpolation::curve);
}
Mover::SpeedType Mover::speed_type() const {
    return choice_at(*archive_, number_, "speedType", SpeedType::segment_slow_end);
}
void Mover::set_speed_type(SpeedType type) const {
    set_choice(*archive_, number_, "speedType", type, SpeedType::segment_slow_end);
}
float Mover::stay_open_time() const {
    return archive_->node(number_).value("stayOpenTimeSec").real();
}
void Mover::set_stay_open_time(float seconds) const {
    set("stayOpenTimeSec", seconds);
}

std::vector<Keyframe> Mover::keyframes() const {
    const std::vector<float> numbers = archive_->node(number_).value("keyframes").floats();
    std::vector<Keyframe> frames;
    for (std::size_t first = 0; first + gothic::keyframe_floats <= numbers.size();
         first += gothic::keyframe_floats) {
        const float* row = &numbers[first];
        frames.push_back({{row[0], row[1], row[2]}, {row[3], row[4], row[5], row[6]}});
    }
    return frames;
}

void Mover::set_keyframes(const std::vector<Keyframe>& keyframes) const {
    std::vector<float> numbers;
    for (const auto& [at, turn] : keyframes) {
        numbers.insert(numbers.end(), {at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w});
    }
    set("keyframes", number_list(numbers));
}

std::string Mover::sound(Sound moment) const {
    return archive_->text(number_, sound_key(*archive_, number_, moment));
}
void Mover::set_sound(Sound moment, std::string_view name) const {
    set(sound_key(*archive_, number_, moment), std::string(name));
}

Waypoint::Waypoint(const ArchiveObject& object) : ArchiveObject(object) {
    if (archive_->role(number_) != OpenArchive::Role::waypoint) {
        fail_not_a(object, "waypoint");
    }
}

Vector3 Waypoint::position() const {
    return vector_at(archive_->node(number_), "position");
}
void Waypoint::move_to(const Vector3& position) const {
    set("position", number_list(to_vec3(position)));
}
Vector3 Waypoint::direction() const {
    return vector_at(archive_->node(number_), "direction");
}
void Waypoint::set_direction(const Vector3& direction) const {
    set("direction", number_list(to_vec3(direction)));
}
void Waypoint::remove() const {
    archive_->remove(number_);
}

} // namespace formats::zengin
