#include "base/report.hpp"
#include "base/text/utf8.hpp"
#include "games/gothic/checks/inspection.hpp"
#include "games/gothic/checks/mod.hpp"

#include <algorithm>

// Worlds against the mod's Daedalus scripts, and the other way round.
namespace formats::gothic {
namespace {

using zengin::Refers;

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

/// What scripts must declare for one kind of field.
struct Need {
    Refers refers;
    std::string_view noun;
    Symbol::Kind kind;
    /// The class that the scripts declare when they are whole. An instance must be of it.
    std::string_view type;
    std::string_view compiled;
};

constexpr std::array needs{
    Need{Refers::item, "item", Symbol::Kind::instance, "C_Item", "GOTHIC.DAT"},
    Need{Refers::npc, "NPC", Symbol::Kind::instance, "C_NPC", "GOTHIC.DAT"},
    Need{Refers::function, "function", Symbol::Kind::function, "C_NPC", "GOTHIC.DAT"},
    Need{Refers::function_prefix, "function", Symbol::Kind::function, "C_NPC", "GOTHIC.DAT"},
    Need{Refers::constant, "constant", Symbol::Kind::constant, "C_NPC", "GOTHIC.DAT"},
    Need{Refers::sound, "sound", Symbol::Kind::instance, "C_SFX", "SFX.DAT"},
    Need{Refers::effect, "particle effect", Symbol::Kind::instance, "C_ParticleFX", "PARTICLEFX.DAT"},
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

/// The declarations that can meet one need.
class Declared {
public:
    Declared(const Scripts& scripts, const Need& need) {
        for (const Symbol& symbol : scripts.symbols) {
            if (symbol.kind == need.kind && fits(scripts, symbol, need)) {
                add(symbol.name, need);
            }
        }
    }

    [[nodiscard]] bool has(std::string_view name) const { return names_.contains(name); }
    [[nodiscard]] bool is_empty() const { return names_.empty(); }
    [[nodiscard]] std::optional<std::string_view> nearest(std::string_view name) const {
        return near_.nearest(name);
    }

private:
    static bool fits(const Scripts& scripts, const Symbol& symbol, const Need& need) {
        if (need.kind != Symbol::Kind::instance) {
            return true;
        }
        const std::string_view type = scripts.class_of(symbol);
        // The game's prototypes are named after their class, as C_SFX_DEF is. So are two other classes.
        if (starts_with_any_case(type, need.type) && !has_word("C_ItemReact C_ParticleFXEmitKey", type)) {
            return true;
        }
        // A prototype of the game's, such as Npc_Default, may be of any class of the content scripts.
        return need.compiled == "GOTHIC.DAT" && !starts_with_any_case(type, "C_") &&
               scripts.find(type, Symbol::Kind::type) == nullptr;
    }

    void add(std::string_view name, const Need& need) {
        if (need.refers == Refers::function_prefix) {
            // The engine appends `_S` and the number of the state.
            const std::size_t end = name.find_last_not_of("0123456789") + 1;
            if (end == name.size() || !ends_with_any_case(name.substr(0, end), "_S")) {
                return;
            }
            name = name.substr(0, end - 2);
        } else if (need.refers == Refers::constant && starts_with_any_case(name, focus_prefix)) {
            names_.insert(name.substr(focus_prefix.size()));
        }
        names_.insert(name);
        near_.add(name);
    }

    static constexpr std::string_view focus_prefix = "MOBNAME_"; ///< Gothic I puts it before a focusName.

    std::unordered_set<std::string_view, AnyCase, AnyCase> names_;
    NearNames near_;
};

/// What a use asks the scripts for; empty when it is not of this need.
std::string_view wanted_name(const NameUse& use, const Need& need) {
    const bool is_effect = use.refers == Refers::effect ||
                           (use.refers == Refers::visual && ends_with_any_case(use.name, ".pfx"));
    if (need.refers == Refers::effect) {
        return is_effect ? use.name.substr(0, use.name.find('.')) : std::string_view{};
    }
    const bool is_file = use.refers == Refers::sound && use.name.find('.') != std::string_view::npos;
    return use.refers == need.refers && !is_file ? trim(use.name) : std::string_view{};
}

/// Whether the scripts that were read are all that the game runs for this need.
bool has_whole_scripts(const ModContext& mod, const Need& need) {
    // A mod that comes compiled replaces the game's scripts, whose sources then say nothing about it.
    return mod.files().has_own(need.compiled)
               ? mod.scripts().is_declared_by_mod(need.type, Symbol::Kind::type)
               : mod.scripts().find(need.type, Symbol::Kind::type) != nullptr;
}

Severity severity_of(const ModContext& mod, const Need& need, const NameUse& use, bool is_misspelt) {
    if (use.spot.entry.key == "focusName" && !is_misspelt) {
        return Severity::note; // The VOB then shows no name, which the game's own worlds count on.
    }
    const bool is_whole = has_whole_scripts(mod, need);
    if (mod.has_game() && (is_whole || !mod.files().find(need.compiled))) {
        const bool is_lacked = need.refers != Refers::function_prefix && need.refers != Refers::npc &&
                               need.refers != Refers::constant;
        // Letters beyond ASCII may differ only in case, or in the code page that was guessed.
        return is_lacked && is_ascii(use.name) ? Severity::error : Severity::warning;
    }
    return is_whole || is_misspelt ? Severity::warning : Severity::note;
}

void check_need(WorldInspection& inspection, const ModContext& mod, const Need& need,
                std::span<const NameUse> uses) {
    std::shared_ptr<const Declared> declared;
    for (const NameUse& use : uses) {
        const std::string name = inspection.archive().decoded(wanted_name(use, need));
        if (name.empty()) {
            continue;
        }
        if (!declared) {
            declared = mod.job().project.model<Declared>(
                fmt::format("{} {}", static_cast<int>(need.refers), mod.identity()),
                [&] { return Declared(mod.scripts(), need); });
        }
        // A mod with no sounds or effects of its own has none of their scripts.
        if (declared->has(name) || (declared->is_empty() && need.compiled != "GOTHIC.DAT")) {
            continue;
        }
        const auto near = declared->nearest(name);
        const std::string shown = need.refers == Refers::function_prefix
                                      ? fmt::format("{}, or one for another state", in_quotes(name + "_S1"))
                                      : in_quotes(name);
        inspection.add_once(undeclared_name, use.spot,
                            {fmt::format("no script declares the {} {}", need.noun, shown),
                             near ? fmt::format("did you mean {}?", in_quotes(*near)) : "",
                             severity_of(mod, need, use, near && looks_misspelt(name, *near))},
                            use.times);
    }
}

struct OpenLiteral {
    const WaypointLiteral* first;
    std::size_t times;
};

std::vector<OpenLiteral> distinct_literals(const Scripts& scripts) {
    std::vector<OpenLiteral> literals;
    std::unordered_map<std::string_view, std::size_t, AnyCase, AnyCase> by_name;
    for (const WaypointLiteral& literal : scripts.waypoints) {
        const auto [known, is_new] = by_name.try_emplace(literal.name, literals.size());
        if (is_new) {
            literals.push_back({&literal, 0});
        }
        ++literals[known->second].times;
    }
    return literals;
}

/// Scripts serve all worlds, which are read only for as long as some name is not found.
std::vector<Finding> find_unknown_waypoints(const ModContext& mod) {
    std::vector<OpenLiteral> open = distinct_literals(mod.scripts());
    NearNames near;
    bool has_all_worlds = mod.has_game();
    for (const std::string& path : mod.files().with_extension("zen")) {
        if (open.empty()) {
            break;
        }
        const auto world = mod.names_in(path);
        has_all_worlds = has_all_worlds && world->is_read;
        std::erase_if(open, [&](const OpenLiteral& each) {
            return world->waypoints.contains(each.first->name) || world->vobs.contains(each.first->name);
        });
        add_sorted(near, world->waypoints);
        add_sorted(near, world->vobs);
    }
    std::vector<Finding> findings;
    std::map<std::size_t, LineIndex> lines;
    for (const auto& [literal, times] : open) {
        const Source& script = mod.scripts().files[literal->file];
        const auto offset = static_cast<std::size_t>(literal->name.data() - script.bytes.data());
        const auto meant = near.nearest(literal->name);
        const bool is_likely = has_all_worlds || (meant && looks_misspelt(literal->name, *meant));
        findings.push_back(
            {.severity = is_likely ? Severity::warning : Severity::note,
             .place =
                 lines.try_emplace(literal->file, script).first->second.place(offset, literal->name.size()),
             .message = fmt::format("no world has a waypoint or free point named {}{}",
                                    in_quotes(literal->name), more_places(times)),
             .help = meant ? fmt::format("did you mean {}?", in_quotes(*meant)) : ""});
    }
    return findings;
}

void check_script_names(WorldInspection& inspection, const ModContext& mod, std::span<const NameUse> uses) {
    if (uses.empty() || mod.scripts().files.empty()) {
        return;
    }
    for (const Need& need : needs) {
        check_need(inspection, mod, need, uses);
    }
}

void check_script_waypoints(const ModContext& mod, Report& report) {
    const auto findings = mod.job().project.model<std::vector<Finding>>(
        mod.identity(), [&] { return find_unknown_waypoints(mod); });
    for (const Finding& finding : *findings) {
        report.add(unknown_waypoint, finding, finding.severity);
    }
}

void check_scripts(WorldInspection& inspection) {
    // A save belongs to whatever version of the mod wrote it.
    if (inspection.is_save()) {
        return;
    }
    const ModContext& mod = inspection.mod();
    check_script_names(inspection, mod, inspection.name_uses());
    if (!inspection.world().waypoints().empty() && !mod.scripts().waypoints.empty()) {
        mod.remember_names(inspection.world());
        check_script_waypoints(mod, inspection.report());
    }
}

} // namespace

const WorldChecks script_checks{{&undeclared_name, &unknown_waypoint}, check_scripts};

} // namespace formats::gothic
