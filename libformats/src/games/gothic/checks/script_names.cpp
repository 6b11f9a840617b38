#include "base/report.hpp"
#include "base/text/utf8.hpp"
#include "games/gothic/checks/inspection.hpp"
#include "games/gothic/checks/mod.hpp"
#include "games/gothic/references/mod_index.hpp"
#include "games/gothic/references/targets.hpp"

#include <algorithm>

// Worlds against the mod's Daedalus scripts, and the other way round.
namespace formats::gothic {
namespace {

constexpr Check undeclared_name{
    .name = "undeclared-name",
    .severity = Severity::error,
    .summary = "A world names an item, function, sound, effect, NPC or constant that no script declares.",
    .why = "The item is not there, the function is not called or the sound is not played. It is an error "
           "only with `--game-dir`; without, a warning if the scripts are whole or have a near name, and "
           "otherwise a note.",
    .wrong = R"(--- world.zen.json
{"class": "oCItem", "fields": {"itemInstance": "ITKE_CELAR"}}
--- items.d
instance ItKe_Cellar (C_Item) { name = "Cellar key"; };
)",
    .right = R"(--- world.zen.json
{"class": "oCItem", "fields": {"itemInstance": "ITKE_CELLAR"}}
--- items.d
instance ItKe_Cellar (C_Item) { name = "Cellar key"; };
)",
};

constexpr Check unknown_waypoint{
    .name = "unknown-waypoint",
    .severity = Severity::warning,
    .summary = "A script names a waypoint or free point that no world has.",
    .why = "The NPC or item is not placed, or the NPC stands still. Without `--game-dir` it may be in one "
           "of the game's worlds, so it is a note unless a world of the mod has nearly that name.",
    .wrong = R"(--- world.zen.json
{"class": "zCWayNet", "ways": [], "waypoints": [{"class": "zCWaypoint", "fields": {"wpName": "CASTLE_YARD"}}]}
--- startup.d
func void Startup_World() { Wld_InsertNpc(Sheep, "CASTLE_YRAD"); };
)",
    .right = R"(--- world.zen.json
{"class": "zCWayNet", "ways": [], "waypoints": [{"class": "zCWaypoint", "fields": {"wpName": "CASTLE_YARD"}}]}
--- startup.d
func void Startup_World() { Wld_InsertNpc(Sheep, "CASTLE_YARD"); };
)",
};

/// `WP_01` and `WP_02` are near each other without any slip, and so are `OM_01` and `FM_01`.
bool looks_misspelt(std::string_view name, std::string_view near) {
    const auto without_digits = [](std::string_view text) {
        std::string letters = to_upper(text);
        std::erase_if(letters, is_digit);
        return letters;
    };
    return edit_distance(name, near, 1) <= 1 && equal_any_case(name.substr(0, 1), near.substr(0, 1)) &&
           without_digits(name) != without_digits(near);
}

Severity severity_of(const ModContext& mod, const Need& need, const Site& site, std::string_view name,
                     bool is_misspelt) {
    if (site.field == "focusName" && !is_misspelt) {
        return Severity::note; // The VOB then shows no name, which the game's own worlds count on.
    }
    const bool is_whole = has_whole_scripts(mod, need);
    if (mod.has_game() && (is_whole || mod.files().copies_of(need.compiled).empty())) {
        const bool is_lacked = need.wanted != symbol_kind::function_prefix &&
                               need.wanted != symbol_kind::npc && need.wanted != symbol_kind::constant;
        // Letters beyond ASCII may differ only in case, or in the code page that was guessed.
        return is_lacked && is_ascii(name) ? Severity::error : Severity::warning;
    }
    return is_whole || is_misspelt ? Severity::warning : Severity::note;
}

void check_need(WorldInspection& inspection, const ModContext& mod, const Need& need) {
    std::shared_ptr<const Declared> declared;
    const ReferenceIndex& index = inspection.world().names();
    for (const Symbol& symbol : index.symbols()) {
        if (symbol.kind != need.wanted) {
            continue;
        }
        const std::string name(symbol.name);
        if (!declared) {
            declared = mod.job().workspace.model<Declared>(fmt::format("{} {}", need.wanted, mod.identity()),
                                                           [&] { return Declared(mod.scripts(), need); });
        }
        // A mod with no sounds or effects of its own has none of their scripts.
        if (!declared->find(name).empty() || (declared->is_empty() && need.compiled != "GOTHIC.DAT")) {
            continue;
        }
        const auto near = declared->nearest(name);
        const std::string shown = need.wanted == symbol_kind::function_prefix
                                      ? fmt::format("{}, or one for another state", in_quotes(name + "_S1"))
                                      : in_quotes(name);
        const Site& first = index.references()[symbol.references.front()].site;
        inspection.add_unresolved(undeclared_name, symbol, mod.identity(),
                                  {fmt::format("no script declares the {} {}", need.noun, shown),
                                   near ? fmt::format("did you mean {}?", in_quotes(*near)) : "",
                                   severity_of(mod, need, first, name, near && looks_misspelt(name, *near))});
    }
}

/// Scripts serve all worlds, which are read only for as long as some name is not found.
std::vector<Finding> find_unknown_waypoints(const ModContext& mod) {
    const ReferenceIndex calls = index_waypoint_calls(mod.scripts());
    std::vector<SymbolId> open = calls.unresolved();
    NearNames near;
    bool has_all_worlds = mod.has_game();
    for (const std::string& path : mod.files().with_extension("zen")) {
        if (open.empty()) {
            break;
        }
        const auto world = mod.names_in(path);
        has_all_worlds = has_all_worlds && world->is_read;
        std::erase_if(open, [&](SymbolId each) {
            const std::string_view name = calls.symbols()[each].name;
            return world->waypoints.contains(name) || world->vobs.contains(name);
        });
        add_sorted(near, world->waypoints);
        add_sorted(near, world->vobs);
    }
    std::vector<Finding> findings;
    for (const SymbolId id : open) {
        const Symbol& waypoint = calls.symbols()[id];
        const auto meant = near.nearest(waypoint.name);
        const bool is_likely = has_all_worlds || (meant && looks_misspelt(waypoint.name, *meant));
        Finding& finding = findings.emplace_back(
            Finding{.severity = is_likely ? Severity::warning : Severity::note,
                    .place = calls.references()[waypoint.references.front()].site.place(),
                    .message = fmt::format("no world has a waypoint or free point named {}",
                                           in_quotes(waypoint.name)),
                    .help = meant ? fmt::format("did you mean {}?", in_quotes(*meant)) : ""});
        for (const std::uint32_t other : std::span(waypoint.references).subspan(1)) {
            finding.related.push_back(calls.references()[other].site.place());
        }
    }
    return findings;
}

void check_script_names(WorldInspection& inspection, const ModContext& mod) {
    if (inspection.world().names().symbols().empty() || mod.scripts().files.empty()) {
        return;
    }
    for (const Need& need : needs) {
        check_need(inspection, mod, need);
    }
}

void check_scripts(WorldInspection& inspection) {
    // A save belongs to whatever version of the mod wrote it.
    if (inspection.is_save()) {
        return;
    }
    const ModContext& mod = inspection.mod();
    check_script_names(inspection, mod);
    if (!inspection.world().waypoints().empty() && !mod.scripts().waypoints.empty()) {
        mod.remember_names(inspection.world());
        check_script_waypoints(mod, inspection.report());
    }
}

} // namespace

void check_script_waypoints(const ModContext& mod, Report& report) {
    const auto findings = mod.job().workspace.model<std::vector<Finding>>(
        mod.identity(), [&] { return find_unknown_waypoints(mod); });
    for (const Finding& finding : *findings) {
        report.add_once(unknown_waypoint, finding.place.file + finding.message, finding, finding.severity);
    }
}

const WorldChecks script_checks{{&undeclared_name, &unknown_waypoint}, check_scripts};

} // namespace formats::gothic
