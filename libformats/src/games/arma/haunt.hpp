#pragma once

#include "base/io/source.hpp"
#include "base/text/numbers.hpp"

#include <optional>
#include <string>
#include <vector>

// Distances are metres, times are seconds, and positions are above sea level.
namespace formats::arma {

/// The three figures that the mod's documentation states.
inline constexpr double hunt_range = 50;
inline constexpr double scare_range = 1;
inline constexpr double flight_clearance = 50;

/// The range of the numbers in a haunt.
inline constexpr double largest_number = 1e6;
inline constexpr double least_positive = 0.001;

/// Times or sums of damage that differ by less are the same: they are multiples of decimals.
inline constexpr double rounding_error = 1e-9;

struct Skull {
    std::string id; ///< The prop's variable name in the mission.
    Vec3 anchor{};
    bool is_registered = false; ///< From the start.
    double patrol_radius = 0;
    double patrol_speed = 0;
    double traversal_speed = 0;
    double fly_speed = 0;
    double hit_points = 0;
    double facing_offset = 0;
    std::string light; ///< `key=value` words, which only the mod understands.
    Place place;

    /// How far the prop must be moved for the skull to come after it.
    [[nodiscard]] double anchor_threshold() const;
};

struct RoutePoint {
    double time = 0;
    Vec3 position{}; ///< Of the eyes.
    Vec3 facing{0, 1, 0};
    Vec3 camera_offset{}; ///< From the eyes, as in third person.
    bool is_visible = true;
};

struct Player {
    std::string id;
    double joins = 0;
    std::vector<RoutePoint> route; ///< Never empty, and in order of time.
    Place place;

    /// Straight from point to point; all but the position holds until the next point.
    [[nodiscard]] RoutePoint at(double time) const;
};

enum class Action : std::uint8_t {
    enrol,
    unregister,
    delete_prop,
    command,
    move_anchor,
    projectile,
    hit,
    freeze,
    resume
};

inline constexpr std::array<std::string_view, 9> action_names{
    "register", "unregister", "delete", "command", "move-anchor", "projectile", "hit", "freeze", "resume"};

struct Event {
    double time = 0;
    Action action = Action::command;
    std::string skull; ///< Empty for a freeze or a resume, which hold for all.
    std::string mode;  ///< As written.
    std::optional<Vec3> position;
    double damage = 1;
    bool is_direct = true;    ///< A projectile strikes the bone itself.
    bool by_acc_time = false; ///< A freeze sets `accTime` to 0, not the mod's variable.
    Place place;

    [[nodiscard]] std::string_view name() const { return action_names.at(static_cast<std::size_t>(action)); }
    [[nodiscard]] bool is_for_all() const { return action == Action::freeze || action == Action::resume; }
};

/// Our choices where the mod's documentation is silent.
struct Model {
    double tick = 0.1;
    double face_distance = 0.5;
    double scare_pause = 1;
    double cooldown = 10;
    bool command_moves_anchor = true;
};

/// Where a skull belongs, as its prop is moved and commands send it elsewhere.
class Anchor {
public:
    explicit Anchor(const Skull& skull)
        : threshold_(skull.anchor_threshold()), prop_(skull.anchor), adopted_(skull.anchor) {}

    [[nodiscard]] const Vec3& prop() const { return prop_; }
    /// The centre of the patrol.
    [[nodiscard]] Vec3 home() const { return commanded_.value_or(prop_); }
    /// How far the prop is from where the skull last came after it.
    [[nodiscard]] double drift() const;

    void move_prop(const Event& event) { prop_ = event.position.value_or(prop_); }
    /// Makes the prop the centre again.
    void adopt_prop();
    /// Adopts the prop if it has drifted past the threshold, and says whether it has.
    bool follow_prop();
    /// Returns the command's destination.
    Vec3 obey(const Event& command, const Model& model);

private:
    double threshold_;
    Vec3 prop_;
    Vec3 adopted_;
    std::optional<Vec3> commanded_;
};

struct Haunt {
    std::uint32_t seed = 1;
    std::optional<double> duration;
    bool auto_register = false;
    bool is_multiplayer = true;
    Model model;
    std::vector<Skull> skulls;
    std::vector<Player> players;
    std::vector<Event> events; ///< In order of time.

    /// In any case, as SQF names go; null when there is none.
    [[nodiscard]] const Skull* find_skull(std::string_view id) const;
    /// Multiplayer has no `accTime`.
    [[nodiscard]] bool freezes(const Event& event) const {
        return event.action == Action::freeze && !(event.by_acc_time && is_multiplayer);
    }
};

/// Throws an Error for a file that does not follow the schema.
Haunt read_haunt(const Source& source);

/// Those that any pattern names, or all when there is none. Throws an Error for a pattern that names none.
std::vector<const Skull*> skulls_named(const Haunt& haunt, const std::vector<std::string>& patterns,
                                       const Place& place = {});

/// Says what is wrong with the event's skull or mode; empty when nothing is.
std::string skull_problem(const Haunt& haunt, const Event& event);
std::string mode_problem(const Event& event);
/// Throws an Error at the first event that has one of those problems.
void require_sound_events(const Haunt& haunt);

} // namespace formats::arma
