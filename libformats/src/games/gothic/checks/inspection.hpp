#pragma once

#include "base/check.hpp"
#include "games/gothic/world.hpp"

#include <fmt/format.h>

#include <map>
#include <optional>

namespace formats {
class Report;
}

// Examples in the checks' records are excerpts: objects of an ASCII archive, or of its JSON.
namespace formats::gothic {

class ModContext;

/// An object, or one of its entries.
struct Spot {
    zengin::Object object;
    zengin::Entry entry;
    std::string record; ///< Stands in for the object, for a way.
};

inline Spot spot_of(const zengin::Object& object, std::string_view field) {
    return {object, object.field(field)};
}

/// What a check has to say, before its place and record key are worked out.
struct Fault {
    std::string message;
    std::string help;
    std::optional<Severity> milder;
};

/// The findings of one thread about one archive.
class WorldInspection {
public:
    WorldInspection(const World& world, Report& report) : world_(world), report_(report) {}

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const zengin::Archive& archive() const { return world_.archive(); }
    [[nodiscard]] bool is_save() const { return archive().header().is_save; }
    /// Text from the file, for a message.
    [[nodiscard]] std::string quoted(std::string_view bytes) const;

    void add(const Check& check, const Spot& spot, Fault fault);
    void add(const Check& check, const Spot& spot, Place place, Fault fault);
    /// For a fault with one cause in many places: equal messages become one finding, at the first.
    void add_once(const Check& check, const Spot& spot, Fault fault);
    /// For a name of `World::names` that nothing defines: one finding for all worlds of the same `scope`.
    void add_unresolved(const Check& check, const Symbol& name, std::string_view scope, Fault fault);
    /// Reports what `add_once` has held back.
    void finish();

private:
    struct Repeated {
        const Check* check = nullptr;
        Spot spot;
        Fault fault;
        std::size_t times = 0;
    };

    const World& world_;
    Report& report_;
    std::map<std::string, Repeated> repeated_;
};

/// " (and in 3 more places)"; empty for one time.
std::string more_places(std::size_t times);

/// How many things a summary names.
inline constexpr std::size_t most_listed = 5;
/// The first few names, and how many more of the total there are.
std::string some_of(std::vector<std::string> names, std::size_t total);

constexpr std::optional<Severity> note_if(bool is_harmless) {
    return is_harmless ? std::optional(Severity::note) : std::nullopt;
}

using Checks = std::vector<const Check*>;

Checks structure_checks();
void check_structure(WorldInspection& inspection);
/// For an archive whose code page the user has not stated.
void check_subtitle_code_page(WorldInspection& inspection);

Checks field_checks();
/// The one pass over all values.
void check_fields(WorldInspection& inspection);

Checks object_checks();
void check_visual(WorldInspection& inspection, const zengin::Object& vob);
void check_box(WorldInspection& inspection, const zengin::Object& vob);
void check_item(WorldInspection& inspection, const zengin::Object& item);
void check_lock(WorldInspection& inspection, const zengin::Object& lockable);
void check_contents(WorldInspection& inspection, const zengin::Object& container);
void check_duplicate_vobs(WorldInspection& inspection);

Checks mover_checks();
void check_mover(WorldInspection& inspection, const zengin::Object& mover);
void check_controller(WorldInspection& inspection, const zengin::Object& controller);

Checks link_checks();
void check_targets(WorldInspection& inspection, const ModContext& mod);
/// `count` is the field that says how many targets or slaves the VOB has.
void check_target_count(WorldInspection& inspection, const zengin::Object& vob, std::string_view count);
void check_level_changes(WorldInspection& inspection, const ModContext& mod);
void check_cycles(WorldInspection& inspection);

Checks waynet_checks();
void check_waynet(WorldInspection& inspection);

Checks script_checks();
void check_script_names(WorldInspection& inspection, const ModContext& mod);
void check_script_waypoints(const ModContext& mod, Report& report);

Checks asset_checks();
void check_assets(WorldInspection& inspection, const ModContext& mod);
void check_mover_animations(WorldInspection& inspection, const ModContext& mod, const zengin::Object& mover);

} // namespace formats::gothic
