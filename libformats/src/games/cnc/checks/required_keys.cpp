#include "games/cnc/checks/inspection.hpp"

#include "codecs/ini/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

// Keys that have no usable default.
namespace formats::cnc {
namespace {

constexpr Check missing_key{
    .name = "missing-key",
    .severity = Severity::error,
    .summary = "A type lacks a key that the engine cannot do without.",
    .why = "The game crashes on a weapon with no `Projectile` or `Warhead`, a splitting projectile with no "
           "`AirburstWeapon`, and a soldier whose art has no `Sequence`. It is an error for the weapon of "
           "something that can be built, and else a warning.",
    .wrong = "--- rules.ini\n[Houses]\n0=GDI\n\n[VehicleTypes]\n0=SCOUT\n\n[SCOUT]\nPrimary=Gun\n\n"
             "[Gun]\nProjectile=Shell\n\n[Shell]\nArcing=yes\n",
    .right = "--- rules.ini\n[Houses]\n0=GDI\n\n[VehicleTypes]\n0=SCOUT\n\n[SCOUT]\nPrimary=Gun\n\n"
             "[Gun]\nProjectile=Shell\nWarhead=AP\n\n[Shell]\nArcing=yes\n\n[AP]\nWall=yes\n",
};

bool names_nothing(const Assignment* line) {
    return line == nullptr || ini::is_none(line->value);
}

// The key checks report such a line, and with it the cause.
bool has_slip_for(const Section& section, std::string_view key) {
    return std::ranges::any_of(section.assignments, [&](const Assignment& line) {
        return line.key != key && edit_distance(line.key, key, 1) <= 1;
    });
}

void report_lack(Inspection& inspection, const Section& section, std::string_view key,
                 std::string_view effect, bool is_sure, std::string_view owner = {}) {
    if (has_slip_for(section, key)) {
        return;
    }
    const IniFile& file = *section.file;
    Finding finding = finding_at(
        file, section.header,
        fmt::format("{} has no {}, so the game crashes {}", bracket(file, section.name), key, effect),
        fmt::format("add {}=NAME", key));
    finding.field = key;
    inspection.causes.add({.name = section.name, .owner = owner, .is_read = true}, missing_key,
                          std::move(finding), warning_if(!is_sure));
}

// Each weapon that the inspected layers hand out or change, and whether a player can build one of its
// holders.
std::map<const Type*, bool> held_weapons(const Inspection& inspection) {
    const Mod& mod = inspection.mod;
    std::map<const Type*, bool> weapons;
    inspection.for_each_known_key([&](const KeyRead& reading) {
        const Type* owner = reading.visit->type;
        if (owner == nullptr || reading.key->type != ValueType::reference) {
            return;
        }
        if (owner->kind == Kind::weapon && inspection.is_overlay) {
            weapons.try_emplace(owner);
        } else if (reading.key->target == Kind::weapon && is_kind_of(owner->kind, Kind::techno)) {
            if (const Type* weapon = mod.find_type(Kind::weapon, reading.assignment->value)) {
                const bool is_main = reading.key->name == "Primary" || reading.key->name == "Secondary";
                weapons[weapon] |= is_main && mod.integer(mod.rules_value(*owner, "TechLevel")) > 0;
            }
        }
    });
    return weapons;
}

void check_weapon(Inspection& inspection, const Type& weapon, bool is_sure) {
    const Section* section = inspection.mod.section(weapon);
    const auto lacks = [&](std::string_view key) {
        return names_nothing(inspection.mod.rules_value(weapon, key));
    };
    if (section != nullptr && (lacks("Projectile") || lacks("Warhead"))) {
        report_lack(inspection, *section, lacks("Projectile") ? "Projectile" : "Warhead", "when it is used",
                    is_sure);
    }
}

bool splits(const Mod& mod, const Type& projectile) {
    const bool is_airburst = Mod::flag(mod.rules_value(projectile, "Airburst"));
    return family_of(mod.engine()) == Engine::ts
               ? Mod::flag(mod.rules_value(projectile, "Splits"), is_airburst)
               : is_airburst;
}

void check_visit(Inspection& inspection, const SectionRead& visit) {
    const Mod& mod = inspection.mod;
    const Type& type = *visit.type;
    // A vehicle that is taken for a soldier follows from a fault in a registry or a header.
    if (type.kind == Kind::infantry && visit.file == KeyFile::art &&
        visit.section->find("Sequence") == nullptr && !Mod::flag(visit.section->find("Voxel"))) {
        report_lack(inspection, *visit.section, "Sequence",
                    fmt::format("when {} appears", quote(*type.origin->file, type.id)), false, type.id);
    }
    // Ares and Phobos split projectiles with code of their own.
    if (type.kind == Kind::projectile && visit.file == KeyFile::rules &&
        !extends(mod.engine(), Engine::ares) && splits(mod, type) &&
        names_nothing(mod.rules_value(type, "AirburstWeapon"))) {
        report_lack(inspection, *visit.section, "AirburstWeapon", "when it splits", false);
    }
}

void run_required_key_checks(Inspection& inspection) {
    if (is_excerpt(inspection.mod)) {
        return;
    }
    const bool has_all_files = !may_lack_files(inspection.mod);
    for (const auto& [weapon, can_be_built] : held_weapons(inspection)) {
        check_weapon(inspection, *weapon, can_be_built && has_all_files);
    }
    for (const auto& layer : inspection.layers) {
        for (const SectionRead& visit : layer->sections_read) {
            if (visit.type != nullptr) {
                check_visit(inspection, visit);
            }
        }
    }
}

} // namespace

const IniChecks required_key_checks{{&missing_key}, run_required_key_checks};

} // namespace formats::cnc
