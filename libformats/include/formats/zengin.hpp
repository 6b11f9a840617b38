#pragma once

#include <formats/finding.hpp>
#include <formats/options.hpp>
#include <formats/value.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// ZenGin archives: the worlds, saves and subtitles of Gothic I and II. Start with Archive::open.
// Text and paths are UTF-8. A call that fails throws an Error and leaves the archive as it was.
// An archive and its handles are for one thread at a time.
namespace formats::zengin {

/// What an Archive shares with its handles. It is not for users.
class OpenArchive;

/// A position or direction in world space. Distances are centimetres, and Y is up.
struct Vector3 {
    float x = 0;
    float y = 0;
    float z = 0;

    friend bool operator==(const Vector3&, const Vector3&) = default;
};

/// A rotation, as the file stores it. The default one turns nothing.
struct Quaternion {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 1;

    friend bool operator==(const Quaternion&, const Quaternion&) = default;
};

/// One stop on a mover's path, in world space.
struct Keyframe {
    Vector3 position;
    Quaternion rotation;

    friend bool operator==(const Keyframe&, const Keyframe&) = default;
};

/// A handle on a VOB, a waypoint, a subtitle or any other object of an archive. It is cheap to copy, keeps
/// the archive alive and stays valid through edits and saves. Like a pointer, a const handle can still change
/// its object. Once the object is removed, all but `is_removed` and `==` throw.
class ArchiveObject {
public:
    /// Such as "zCMover".
    [[nodiscard]] std::string class_name() const;
    /// Whether it is of this class or derives from it: a "zCMover" is a "zCTrigger" and a "zCVob".
    [[nodiscard]] bool is_a(std::string_view name) const;
    /// May be empty, and several objects may share it.
    [[nodiscard]] std::string name() const;
    /// Triggers and scripts that use the old name are not changed.
    void set_name(std::string_view name) const;
    /// Where it was in the file when that was opened. For an added object, only the file.
    [[nodiscard]] Place place() const;
    /// Whether it was removed, by itself or with a VOB above it.
    [[nodiscard]] bool is_removed() const;

    /// The fields that it stores, in order, named as `modfile query` names them: "moveSpeed",
    /// "visual.decalDim". Counts are no fields, since they follow from what they count.
    [[nodiscard]] std::vector<std::string> field_names() const;
    /// A field as a Value, bool, int, float, double or std::string. Nothing when its class has the field but
    /// this object does not store it. Throws for an unknown field, and for one that is no T.
    template <class T = Value> [[nodiscard]] std::optional<T> get(std::string_view field) const;
    /// Changes just this field. An enum takes a name or a number; vectors, colours and flags take lists.
    /// Throws for an unknown field, a value of another type or out of range, text that the code page cannot
    /// hold, and a field that the game would not store, given the others.
    void set(std::string_view field, const Value& value) const;
    /// The same for a plain number, bool or text: `chest.set("locked", true)`.
    template <class T> void set(std::string_view field, const T& value) const { set(field, Value{value}); }

    /// Whether both are handles on one object.
    friend bool operator==(const ArchiveObject&, const ArchiveObject&) = default;

private:
    friend class Archive;
    friend class Mover;
    friend class Trigger;
    friend class Vob;
    friend class Waypoint;

    ArchiveObject(std::shared_ptr<OpenArchive> archive, std::size_t number)
        : archive_(std::move(archive)), number_(number) {}

    std::shared_ptr<OpenArchive> archive_;
    std::size_t number_;
};

/// An object of the world's VOB tree.
class Vob : public ArchiveObject {
public:
    /// Throws unless the object is a VOB.
    explicit Vob(const ArchiveObject& object);

    /// In world space, at any depth of the tree.
    [[nodiscard]] Vector3 position() const;
    /// Moves it and all below it, with their bounding boxes and keyframes.
    void move_by(const Vector3& offset) const;
    /// The same, so that this VOB ends up at the position.
    void move_to(const Vector3& position) const;

    /// The mesh, model, decal or effect that shows it, such as "GATE.3DS"; empty for none.
    [[nodiscard]] std::string visual() const;
    /// The bounding box, "bbox3DWS", stays as it is.
    void set_visual(std::string_view file) const;

    /// Nothing for a root.
    [[nodiscard]] std::optional<Vob> parent() const;
    /// Those directly below it, in the order of the file.
    [[nodiscard]] std::vector<Vob> children() const;
    /// Puts it below another VOB of its archive, or with `std::nullopt` among the roots. It stays where it is
    /// in the world. Throws if it would be below itself.
    void set_parent(const std::optional<Vob>& parent) const;
    /// Removes it and all below it. Triggers that name them are not changed.
    void remove() const;
};

/// A `zCTrigger`, or a VOB of a class that derives from it.
class Trigger : public Vob {
public:
    /// Throws unless the object is a "zCTrigger".
    explicit Trigger(const ArchiveObject& object);

    /// The name of the VOBs that it triggers; empty for none.
    [[nodiscard]] std::string target() const;
    void set_target(std::string_view name) const;
    /// Seconds from its activation until it triggers the target.
    [[nodiscard]] float fire_delay() const;
    void set_fire_delay(float seconds) const;
    /// Seconds after an activation during which it ignores others.
    [[nodiscard]] float retrigger_wait() const;
    void set_retrigger_wait(float seconds) const;
    /// How often it can be activated; -1 for any number of times.
    [[nodiscard]] int max_activations() const;
    void set_max_activations(int count) const;
};

/// A `zCMover`: a gate, lift or platform that moves along keyframes. One without keyframes stores no speed,
/// interpolation or speed type: these read as 0, `linear` and `constant`, and setting another value throws.
class Mover : public Trigger {
public:
    /// What it does when it is triggered.
    enum class Behavior : std::uint8_t {
        toggle,          ///< Opens if it is closed, and closes if it is open.
        trigger_control, ///< Opens, and closes when it is untriggered.
        open_timed,      ///< Opens, and closes by itself after `stay_open_time`.
        loop,            ///< Goes round its keyframes without end.
        single_keys,     ///< Goes to the keyframe that a `zCMoverControler` asks for.
    };
    /// The shape of the path between keyframes.
    enum class Interpolation : std::uint8_t { linear, curve };
    /// Where it slows down: at the ends of the whole path, or of each segment between two keyframes.
    enum class SpeedType : std::uint8_t {
        constant,
        slow_start_end,
        slow_start,
        slow_end,
        segment_slow_start_end,
        segment_slow_start,
        segment_slow_end,
    };
    /// The moments at which it plays a sound.
    enum class Sound : std::uint8_t {
        open_start,
        open_end,
        moving,
        close_start,
        close_end,
        lock,
        unlock,
        use_locked,
    };

    /// Throws unless the object is a "zCMover".
    explicit Mover(const ArchiveObject& object);

    /// This and the other enums throw when the file has a number that the game does not know.
    [[nodiscard]] Behavior behavior() const;
    void set_behavior(Behavior behavior) const;
    /// In centimetres per millisecond: 0.3 is three metres a second.
    [[nodiscard]] float speed() const;
    void set_speed(float speed) const;
    /// Whether the path is straight or curved.
    [[nodiscard]] Interpolation interpolation() const;
    void set_interpolation(Interpolation interpolation) const;
    /// Where it slows down.
    [[nodiscard]] SpeedType speed_type() const;
    void set_speed_type(SpeedType type) const;
    /// Seconds that an `open_timed` mover stays open.
    [[nodiscard]] float stay_open_time() const;
    void set_stay_open_time(float seconds) const;
    /// A copy of its path, from closed to open. It may be empty.
    [[nodiscard]] std::vector<Keyframe> keyframes() const;
    /// The VOB's own position stays as it is. With no keyframes, its speed, interpolation and speed type go
    /// too.
    void set_keyframes(const std::vector<Keyframe>& keyframes) const;
    /// The name of a sound of the scripts; empty for none.
    [[nodiscard]] std::string sound(Sound moment) const;
    void set_sound(Sound moment, std::string_view name) const;
};

/// A point of the waynet, along which NPCs walk.
class Waypoint : public ArchiveObject {
public:
    /// Throws unless the object is a waypoint of the waynet.
    explicit Waypoint(const ArchiveObject& object);

    /// In world space.
    [[nodiscard]] Vector3 position() const;
    /// Its ways follow it.
    void move_to(const Vector3& position) const;
    /// Which way an NPC faces when it stands here.
    [[nodiscard]] Vector3 direction() const;
    void set_direction(const Vector3& direction) const;
    /// Removes it and its ways.
    void remove() const;
};

/// Joins two waypoints, in both directions.
struct Way {
    Waypoint from;
    Waypoint to;
};

/// An archive in memory. A save changes only the bytes that the edits touched.
class Archive {
public:
    /// The three ways in which the engine stores an archive.
    enum class Encoding : std::uint8_t { ascii, binary, bin_safe };

    /// The path may lead into a VDF: `Worlds.vdf/NEWWORLD.ZEN`.
    static Archive open(const std::string& path, const Options& options = {});
    /// From the bytes of a file. Messages call it `name`, and modfile.ini is looked for as if it lay there.
    static Archive parse(std::string bytes, const std::string& name, const Options& options = {});

    /// It can be moved, after which the old one can only be assigned to or destroyed. For a copy, parse its
    /// `bytes`.
    Archive(Archive&&) noexcept = default;
    Archive& operator=(Archive&&) noexcept = default;
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;
    ~Archive() = default;

    /// The one that it was opened in.
    [[nodiscard]] Encoding encoding() const;

    /// Every VOB, each followed by those below it. Like all lists here, it does not follow later edits.
    [[nodiscard]] std::vector<Vob> vobs() const;
    /// The VOBs that have no parent.
    [[nodiscard]] std::vector<Vob> roots() const;
    /// The first VOB of this name, in any letter case. It looks at each VOB in turn.
    [[nodiscard]] std::optional<Vob> vob(std::string_view name) const;
    /// The triggers among `vobs`, movers included.
    [[nodiscard]] std::vector<Trigger> triggers() const;
    /// The movers among `vobs`.
    [[nodiscard]] std::vector<Mover> movers() const;
    /// Every waypoint, whether on a way or not.
    [[nodiscard]] std::vector<Waypoint> waypoints() const;
    /// The first waypoint of this name, in any letter case.
    [[nodiscard]] std::optional<Waypoint> waypoint(std::string_view name) const;
    /// Leaves out a damaged way that has lost an end.
    [[nodiscard]] std::vector<Way> ways() const;
    /// What is neither VOB nor waypoint: subtitles, materials, a save's other objects.
    [[nodiscard]] std::vector<ArchiveObject> other_objects() const;

    /// Adds a VOB of a class such as "zCMover", with that class's defaults, as the last child or root.
    /// Its bounding box is just its position. Throws unless the archive is a world.
    Vob add_vob(std::string_view class_name, std::string_view name, const Vector3& position,
                const std::optional<Vob>& parent = {});
    /// Adds a waypoint that is on no way yet. Throws unless the archive is a world.
    Waypoint add_waypoint(std::string_view name, const Vector3& position);
    /// Joins two different waypoints of this archive, unless they are joined already.
    void add_way(const Waypoint& from, const Waypoint& to);
    /// Throws unless they are joined, in either direction. The waypoints stay.
    void remove_way(const Waypoint& from, const Waypoint& to);

    /// The file with all edits so far, in its own encoding or another. Throws if that cannot hold it.
    [[nodiscard]] std::string bytes(std::optional<Encoding> encoding = {}) const;
    /// Writes `bytes`. Replaces the file as a whole, or not at all.
    void save(const std::string& path, std::optional<Encoding> encoding = {}) const;
    /// Sentences about what has happened since the last call: what another encoding has lost, or which
    /// code page was chosen for the first text that is not ASCII.
    std::vector<std::string> take_warnings();

private:
    explicit Archive(std::shared_ptr<OpenArchive> archive) : archive_(std::move(archive)) {}

    template <class T> std::vector<T> handles(const std::vector<std::size_t>& numbers) const;

    std::shared_ptr<OpenArchive> archive_;
};

} // namespace formats::zengin
