#include "games/cnc/checks/unread.hpp"
#include "games/cnc/checks/uses.hpp"
#include "games/cnc/ini/dialect.hpp"

#include <fmt/format.h>

#include <map>

// Names that the engine looks up and does not find.
namespace formats::cnc {
namespace {

constexpr Check unknown_prerequisite{
    .name = "unknown-prerequisite",
    .severity = Severity::warning,
    .summary = "A prerequisite is neither a building nor a group.",
    .why = "The engine drops it, which makes the object easier to build than was meant.",
    .wrong = R"(--- rules.ini
[BuildingTypes]
0=DEPOT
1=OUTPOST

[DEPOT]
Cost=900

[OUTPOST]
Prerequisite=POWER,DEPOTT
)",
    .right = R"(--- rules.ini
[BuildingTypes]
0=DEPOT
1=OUTPOST

[DEPOT]
Cost=900

[OUTPOST]
Prerequisite=POWER,DEPOT
)",
};

constexpr Check unknown_owner{
    .name = "unknown-owner",
    .severity = Severity::warning,
    .summary = "`Owner` or another list of houses names one that is not listed.",
    .why = "The name is dropped, so the house that was meant cannot build the object.",
    .wrong = "--- rules.ini\n[Houses]\n0=GDI\n\n[VehicleTypes]\n0=SCOUT\n\n[SCOUT]\nOwner=GID\n",
    .right = "--- rules.ini\n[Houses]\n0=GDI\n\n[VehicleTypes]\n0=SCOUT\n\n[SCOUT]\nOwner=GDI\n",
};

constexpr Check unknown_animation{
    .name = "unknown-animation",
    .severity = Severity::warning,
    .summary = "A key names an animation that does not exist.",
    .why = "A building's animations must be listed in `[Animations]`, or nothing is shown. Other keys make "
           "the animation they name, but with no art section it has no settings.",
    .wrong = "--- rules.ini\n[BuildingTypes]\n0=OUTPOST\n\n[OUTPOST]\nCost=500\n"
             "--- art.ini\n[OUTPOST]\nActiveAnim=OUTPOST_A\n\n[OUTPOST_A]\nLoopCount=-1\n",
    .right = "--- rules.ini\n[BuildingTypes]\n0=OUTPOST\n\n[Animations]\n0=OUTPOST_A\n\n[OUTPOST]\nCost=500\n"
             "--- art.ini\n[OUTPOST]\nActiveAnim=OUTPOST_A\n\n[OUTPOST_A]\nLoopCount=-1\n",
};

constexpr Check unknown_type{
    .name = "unknown-type",
    .severity = Severity::warning,
    .summary = "A key that only looks types up names one that is not there.",
    .why = "Keys such as `SuperWeapon` and `FreeUnit` do not make the type they name, so they do nothing.",
    .wrong = "--- rules.ini\n[BuildingTypes]\n0=OUTPOST\n\n[OUTPOST]\nFreeUnit=SCOUT\n",
    .right = R"(--- rules.ini
[BuildingTypes]
0=OUTPOST

[VehicleTypes]
0=SCOUT

[OUTPOST]
FreeUnit=SCOUT

[SCOUT]
Cost=400
)",
};

constexpr std::string_view group_key_prefix = "Prerequisite";

// The engine's own groups, such as POWER, and those that the mod declares.
NameSet prerequisite_groups(const Mod& mod) {
    const auto& built_in = mod.keys().choices("Prerequisite")->spellings;
    NameSet groups(built_in.begin(), built_in.end());
    for (const auto& layer : mod.layers()) {
        for (const SectionRead& visit : layer->sections_read) {
            const std::string_view name = visit.section->name;
            const bool lists_groups = name == "GenericPrerequisites" || name == "PrerequisiteGroups";
            if (!lists_groups && !(name == "General" && has_ares_syntax(mod.engine()))) {
                continue;
            }
            for (const Assignment& line : visit.section->assignments) {
                if (lists_groups || line.key.starts_with(group_key_prefix)) {
                    groups.insert(line.key.substr(lists_groups ? 0 : group_key_prefix.size()));
                }
            }
        }
    }
    return groups;
}

// The engine finds a house by its `Name` too: the stock `Owner=Civilian` means [Neutral].
NameSet house_names(const Mod& mod) {
    NameSet names;
    for (const Type* house : mod.types(Kind::house)) {
        names.insert(Mod::text(mod.rules_value(*house, "Name")));
    }
    return names;
}

class ReferenceChecker {
public:
    explicit ReferenceChecker(Inspection& inspection)
        : inspection_(inspection), mod_(inspection.mod), groups_(prerequisite_groups(mod_)),
          house_names_(house_names(mod_)) {}

    void collect(const KeyRead& reading) {
        const KeyDefinition& key = *reading.key;
        const bool is_lookup = key.type == ValueType::prerequisite ||
                               (key.type == ValueType::reference && key.target != Kind::sequence &&
                                (!key.creates || key.target == Kind::anim));
        // The turret checks own this one.
        if (!is_lookup || key.name == "TurretAnimDamaged") {
            return;
        }
        for (const std::string_view item : items_of(key, reading.assignment->value)) {
            // `<all>` and its kin are words of the extensions.
            if (!is_known(key, item) && !item.empty() && !ini::is_none(item) && !item.starts_with('<')) {
                unknown_.add(reading, item);
            }
        }
    }

    void report() {
        for (const Uses& uses : unknown_.all()) {
            const KeyDefinition& key = *uses.first->key;
            const std::string name = quote(*uses.first->assignment->file, uses.name);
            if (key.type == ValueType::prerequisite) {
                add(unknown_prerequisite, uses,
                    name + " is neither a building nor a group, so it is not required", Kind::building);
            } else if (key.target == Kind::house) {
                add(unknown_owner, uses,
                    fmt::format("{} is not listed in [{}]", name, registry_of(mod_, Kind::house)),
                    Kind::house);
            } else if (key.target == Kind::anim && key.creates) {
                add(unknown_animation, uses,
                    name + " is neither listed in [Animations] nor a section of the art", Kind::anim);
            } else if (key.target == Kind::anim) {
                add(unknown_animation, uses, name + " is not listed in [Animations], so nothing is shown",
                    Kind::anim);
            } else {
                add(unknown_type, uses, fmt::format("there is no {} {}", kind_name(key.target), name),
                    key.target);
            }
        }
    }

private:
    [[nodiscard]] bool is_known(const KeyDefinition& key, std::string_view name) const {
        if (key.type == ValueType::prerequisite) {
            return mod_.find_type(Kind::building, name) != nullptr || groups_.contains(name);
        }
        const Type* type = mod_.find_type(key.target, name);
        if (key.creates && type != nullptr) {
            return type->is_registered || mod_.art() == nullptr || mod_.section(*type) != nullptr;
        }
        return type != nullptr ||
               (key.target == Kind::house && (house_names_.contains(name) || is_excerpt(mod_)));
    }

    void add(const Check& check, const Uses& uses, std::string message, Kind kind) {
        const auto [names, is_new] = names_.try_emplace(kind);
        if (is_new) {
            names->second = defined_ids(mod_, kind);
            for (const std::string_view group : kind == Kind::building ? groups_ : NameSet{}) {
                names->second.add(group);
            }
        }
        const IniFile& file = *uses.first->assignment->file;
        const std::string_view registry = registry_of(mod_, kind);
        std::string help =
            has_section(kind, uses.name) && !registry.empty()
                ? fmt::format("there is a section of that name: list it in [{}]", registry)
                : suggest(file, near_name(names->second, uses.name), "correct the name, or remove it");
        // An animation that a key makes plays its SHP file, if there is one, with default settings.
        const bool plays =
            uses.first->key->creates && inspection_.assets.find(file.unicode(uses.name) + ".shp");
        inspection_.causes.add({uses.name}, check, uses.finding(std::move(message), std::move(help)),
                               note_if(plays));
    }

    [[nodiscard]] bool has_section(Kind kind, std::string_view name) const {
        if (lives_in_art(kind)) {
            return mod_.art() != nullptr && mod_.art()->find(name) != nullptr;
        }
        return mod_.layers().front()->rules->find(name) != nullptr &&
               mod_.find_type(Kind::object, name) == nullptr;
    }

    Inspection& inspection_;
    const Mod& mod_;
    NameSet groups_;
    NameSet house_names_;
    UseCollector unknown_;
    std::map<Kind, NearNames> names_;
};

void run_reference_checks(Inspection& inspection) {
    ReferenceChecker checker(inspection);
    inspection.for_each_known_key([&](const KeyRead& reading) { checker.collect(reading); });
    checker.report();
}

} // namespace

const IniChecks reference_checks{{&unknown_prerequisite, &unknown_owner, &unknown_animation, &unknown_type},
                                 run_reference_checks};

} // namespace formats::cnc
