#include "games/cnc/checks/inspection.hpp"

#include "base/io/paths.hpp"
#include "games/cnc/references/name_lookup.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace formats::cnc {
namespace {

constexpr Check missing_art{
    .name = "missing-art",
    .severity = Severity::warning,
    .summary = "A unit's or building's image has no section in the art file.",
    .why = "It gets no cameo, no foundation and no `Voxel=yes`, so a vehicle is invisible. The name must "
           "match in letter case. For projectiles and scenery, which can do without, it is a note.",
    .wrong = R"(--- rules.ini
[BuildingTypes]
0=OUTPOST

[OUTPOST]
Image=TOWRE
--- art.ini
[TOWER]
Foundation=2x2
)",
    .right = R"(--- rules.ini
[BuildingTypes]
0=OUTPOST

[OUTPOST]
Image=TOWER
--- art.ini
[TOWER]
Foundation=2x2
)",
};

constexpr Check missing_sequence{
    .name = "missing-sequence",
    .severity = Severity::warning,
    .summary = "An infantry `Sequence` has no section in the art file.",
    .why = "The sequence says which frames make up each action. Without it the soldier has no frames to "
           "stand, walk, fire or die with.",
    .wrong = "--- rules.ini\n[InfantryTypes]\n0=GUARD\n\n[GUARD]\nCost=120\n"
             "--- art.ini\n[GUARD]\nSequence=GuardSequenec\n\n[GuardSequence]\nReady=0,1,1\n",
    .right = "--- rules.ini\n[InfantryTypes]\n0=GUARD\n\n[GUARD]\nCost=120\n"
             "--- art.ini\n[GUARD]\nSequence=GuardSequence\n\n[GuardSequence]\nReady=0,1,1\n",
};

class ArtChecker {
public:
    explicit ArtChecker(Inspection& inspection)
        : inspection_(inspection), mod_(inspection.mod), art_(*mod_.art()) {}

    void report_named(const std::vector<NameUse>& uses) {
        const NameUse& first = uses.front();
        const auto near = nearest(first.name);
        Finding finding =
            finding_at(uses, fmt::format("the art has no section {}", bracket(*first.file, first.name)),
                       suggest(*first.file, near, "add the section, or correct the name"));
        const bool is_case_only = near && equal_any_case(*near, first.name);
        for (const NameUse& use : uses) {
            if (is_case_only && use.file == first.file) {
                finding = with_fix(std::move(finding), use.range, std::string(*near));
            }
        }
        if (first.key->type == ValueType::reference) {
            inspection_.causes.add({first.name}, missing_sequence, std::move(finding));
        } else {
            const Type& type = *first.read->visit->type;
            inspection_.causes.add(
                {first.name}, missing_art, std::move(finding),
                note_if(!is_case_only && (!needs_art(type) || lacks_its_art(*first.file))));
        }
    }

    // With no `Image`, the ID names the art section.
    void report_implied(const NameUse& use) {
        const Type& type = *use.implied_by;
        const IniFile& file = *use.file;
        const auto near = nearest(type.id);
        Finding finding =
            finding_at(file, use.range,
                       fmt::format("{} has no Image, and the art has no section {}", quote(file, type.id),
                                   bracket(file, type.id)),
                       near ? fmt::format("did you mean Image={}?", printable(file.unicode(*near)))
                            : "add the section, or an Image");
        finding.field = "Image";
        inspection_.causes.add({type.id}, missing_art, std::move(finding),
                               note_if(!needs_art(type) || is_dummy(type) || lacks_its_art(file)));
    }

private:
    // A mod may change Firestorm's rules and leave its art in the game's archives.
    [[nodiscard]] bool lacks_its_art(const IniFile& rules) const {
        const auto is_firestorm_art = [](const IniFilePtr& file) {
            return equal_any_case(file_name(file->path()), "artfs.ini");
        };
        return equal_any_case(file_name(rules.path()), "firestrm.ini") &&
               std::ranges::none_of(art_.files, is_firestorm_art);
    }

    // Visceroids and jellyfish are drawn by code of their own, with nothing from the art.
    [[nodiscard]] bool needs_art(const Type& type) const {
        return is_kind_of(type.kind, Kind::techno) &&
               !has_any_flag(type, "InvisibleInGame SmallVisceroid LargeVisceroid Jellyfish");
    }

    // Mods keep units with no looks as markers, and to get weapons read.
    [[nodiscard]] bool is_dummy(const Type& type) const {
        return mod_.integer(mod_.rules_value(type, "TechLevel")) < 0 || has_any_flag(type, "Insignificant") ||
               !Mod::flag(mod_.rules_value(type, "Selectable"), true) ||
               to_lower(type.id).find("dummy") != std::string::npos;
    }

    [[nodiscard]] bool has_any_flag(const Type& type, std::string_view keys) const {
        const auto names = split_words(keys);
        return std::any_of(names.begin(), names.end(),
                           [&](auto key) { return Mod::flag(mod_.rules_value(type, key)); });
    }

    std::optional<std::string_view> nearest(std::string_view name) {
        if (!names_) {
            names_.emplace();
            for (const Section& section : art_.sections) {
                if (!section.assignments.empty()) {
                    names_->add(section.name);
                }
            }
        }
        return near_name(*names_, name);
    }

    Inspection& inspection_;
    const Mod& mod_;
    const Database& art_;
    std::optional<NearNames> names_;
};

void run_art_checks(Inspection& inspection) {
    if (inspection.mod.art() == nullptr) {
        return;
    }
    ArtChecker checker(inspection);
    const ModReferences& references = inspection.references();
    const auto is_named = [](const NameUse& use) { return use.key != nullptr && names_art(*use.key); };
    for (const std::vector<NameUse>& uses : references.missing(is_named)) {
        checker.report_named(uses);
    }
    for (const NameUse& use : references.uses) {
        if (use.implied_by != nullptr && !use.is_found) {
            checker.report_implied(use);
        }
    }
}

} // namespace

const IniChecks art_checks{{&missing_art, &missing_sequence}, run_art_checks};

} // namespace formats::cnc
