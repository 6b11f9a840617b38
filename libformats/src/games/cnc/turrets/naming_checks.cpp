#include "games/cnc/turrets/checks.hpp"
#include "games/cnc/turrets/from_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace formats::cnc::turrets {
namespace {

constexpr Check cut_turret_name{
    .name = "cut-turret-name",
    .severity = Severity::warning,
    .summary = "TurretAnim, TurretAnimDamaged or VoxelBarrelFile is longer than 15 characters.",
    .why = "The engine keeps 15 characters, and only then looks for TUR, the animation or the files.",
    .wrong = R"(--- rules.ini
[BuildingTypes]
0=TOWER
[TOWER]
TurretAnimIsVoxel=yes
TurretAnim=GUARDTOWERGUNTUR
)",
    .right = "--- rules.ini\n[BuildingTypes]\n0=TOWER\n[TOWER]\nTurretAnimIsVoxel=yes\nTurretAnim=GUARDTUR\n",
};

constexpr Check early_tur{
    .name = "early-tur",
    .severity = Severity::warning,
    .summary = "The TUR in a voxel turret's name starts before the fifth character.",
    .why = "The engine looks for TUR from the fifth character on. Finding none, it loads no BARL model and "
           "draws this one as a barrel, so the whole turret pitches.",
    .wrong = "--- rules.ini\n[BuildingTypes]\n0=TOWER\n[TOWER]\nTurretAnimIsVoxel=yes\nTurretAnim=GUNTUR\n",
    .right = "--- rules.ini\n[BuildingTypes]\n0=TOWER\n[TOWER]\nTurretAnimIsVoxel=yes\nTurretAnim=GUNSTUR\n",
};

constexpr Check ignored_voxel_barrel_file{
    .name = "ignored-voxel-barrel-file",
    .severity = Severity::warning,
    .summary = "VoxelBarrelFile is set, but the barrel comes from elsewhere.",
    .why = "The key counts only with BarrelAnimIsVoxel=yes, and only when TurretAnim has no TUR from its "
           "fifth character on.",
    .wrong = "--- rules.ini\n[BuildingTypes]\n0=TOWER\n[TOWER]\nVoxelBarrelFile=BIGGUN\n",
    .right =
        "--- rules.ini\n[BuildingTypes]\n0=TOWER\n[TOWER]\nVoxelBarrelFile=BIGGUN\nBarrelAnimIsVoxel=yes\n",
};

constexpr Check unnamed_voxel_turret{
    .name = "unnamed-voxel-turret",
    .severity = Severity::warning,
    .summary = "A building asks for a voxel turret or barrel, but names no model.",
    .why = "Nothing is drawn for it, and the code for a voxel barrel does not test whether it has one.",
    .wrong = "--- rules.ini\n[BuildingTypes]\n0=TOWER\n[TOWER]\nTurret=yes\nTurretAnimIsVoxel=yes\n",
    .right = R"(--- rules.ini
[BuildingTypes]
0=TOWER
[TOWER]
Turret=yes
TurretAnimIsVoxel=yes
TurretAnim=TOWRTUR
)",
};

constexpr Check unknown_turret_anim{
    .name = "unknown-turret-anim",
    .severity = Severity::warning,
    .summary = "TurretAnim or TurretAnimDamaged names no AnimType.",
    .why = "These keys do not create the animation, so the building shows no turret.",
    .wrong = "--- rules.ini\n[BuildingTypes]\n0=TOWER\n[TOWER]\nTurret=yes\nTurretAnim=TOWER_A\n",
    .right = R"(--- rules.ini
[Animations]
0=TOWER_A
[BuildingTypes]
0=TOWER
[TOWER]
Turret=yes
TurretAnim=TOWER_A
)",
};

constexpr Check turret_without_new_theater{
    .name = "turret-without-new-theater",
    .severity = Severity::warning,
    .summary = "A building with a voxel turret lacks NewTheater=yes in its art.",
    .why = "The engine first tries to load the models before it has read TurretAnim. It tries again when the "
           "theater is set up, but only for NewTheater=yes without Theater=yes, so a fresh game is likely to "
           "show no turret.",
    .wrong = "--- rules.ini\n[BuildingTypes]\n0=TOWER\n[TOWER]\nTurretAnimIsVoxel=yes\nTurretAnim=TOWRTUR\n"
             "--- art.ini\n[TOWER]\nFoundation=1x1\n",
    .right = "--- rules.ini\n[BuildingTypes]\n0=TOWER\n[TOWER]\nTurretAnimIsVoxel=yes\nTurretAnim=TOWRTUR\n"
             "--- art.ini\n[TOWER]\nFoundation=1x1\nNewTheater=yes\n",
};

class NamingChecker {
public:
    NamingChecker(Inspection& inspection, const Type& building)
        : inspection_(inspection), mod_(inspection.mod), building_(building),
          keys_(turret_keys(mod_, building)), names_(building_turret_names(keys_)) {}

    void check() const {
        if (!is_reported_as_cut("TurretAnim")) {
            check_early_tur();
            check_anim("TurretAnim");
        }
        if (!is_reported_as_cut("TurretAnimDamaged")) {
            check_anim("TurretAnimDamaged");
        }
        if (!is_reported_as_cut("VoxelBarrelFile")) {
            check_barrel_file();
        }
        check_unnamed();
        check_new_theater();
    }

private:
    [[nodiscard]] const Assignment* line(std::string_view key) const {
        return mod_.rules_value(building_, key);
    }

    [[nodiscard]] bool is_reported_as_cut(std::string_view key) const {
        const Assignment* name = line(key);
        if (name == nullptr || name->value.size() <= max_turret_name_length) {
            return false;
        }
        inspection_.report.add(
            cut_turret_name,
            finding_at(*name, name->value.substr(max_turret_name_length),
                       fmt::format("{} keeps {} characters, so the game looks for {}", key,
                                   max_turret_name_length,
                                   quote(*name->file, Mod::text(name, max_turret_name_length))),
                       "shorten the name, and rename its files or its animation to match"));
        return true;
    }

    void check_early_tur() const {
        const std::size_t tur = to_upper(keys_.turret_anim).find("TUR");
        if (!keys_.turret_anim_is_voxel || !names_.turret.empty() || tur == std::string::npos) {
            return;
        }
        const Assignment& name = *line("TurretAnim");
        inspection_.report.add(
            early_tur,
            finding_at(name, name.value.substr(tur, 3),
                       fmt::format("the TUR in {} starts at character {}, too early to count, so {}",
                                   quote(*name.file, name.value), tur + 1,
                                   keys_.barrel_anim_is_voxel ? "this model is not loaded"
                                                              : "it is drawn as a barrel and pitches"),
                       "rename it and its files so that at least four characters come before TUR"));
    }

    void check_anim(std::string_view key) const {
        const Assignment* name = line(key);
        if (name == nullptr || keys_.turret_anim_is_voxel || !is_unknown_anim(inspection_, name->value)) {
            return;
        }
        if (key != "TurretAnim" && equal_any_case(name->value, keys_.turret_anim)) {
            return;
        }
        NearNames anims;
        for (const Type* anim : mod_.types(Kind::anim)) {
            anims.add(anim->id);
        }
        const bool has_art = mod_.art() != nullptr && mod_.art()->find(name->value) != nullptr;
        std::string help = suggest(*name->file, has_art ? std::nullopt : anims.nearest(name->value),
                                   "list it in [Animations]");
        if (inspection_.assets.find(fmt::format("{}.VXL", name->value))) {
            help = "there is a VXL of this name: set TurretAnimIsVoxel=yes";
        }
        inspection_.causes.add({name->value}, unknown_turret_anim,
                               finding_at(*name, name->value,
                                          fmt::format("{} is not an AnimType, so it is never shown",
                                                      quote(*name->file, name->value)),
                                          std::move(help)));
    }

    void check_barrel_file() const {
        const Assignment* file = line("VoxelBarrelFile");
        if (file == nullptr || equal_any_case(file->value, names_.barrel)) {
            return;
        }
        if (names_.turret.empty()) {
            inspection_.report.add(ignored_voxel_barrel_file,
                                   finding_at_key(*file,
                                                  "VoxelBarrelFile is not read without BarrelAnimIsVoxel=yes",
                                                  "set BarrelAnimIsVoxel=yes, or remove this line"));
            return;
        }
        inspection_.report.add(
            ignored_voxel_barrel_file,
            finding_at_key(*file,
                           fmt::format("TurretAnim has a TUR in it, so the barrel is {} and not {}",
                                       quote(*file->file, names_.barrel), quote(*file->file, file->value)),
                           "give the barrel's files that name, and remove this line"));
    }

    void check_unnamed() const {
        const bool is_barrel = keys_.barrel_anim_is_voxel;
        if (!names_.barrel.empty() ||
            !(is_barrel || (keys_.turret_anim_is_voxel && Mod::flag(line("Turret"))))) {
            return;
        }
        const Assignment& flag = *line(is_barrel ? "BarrelAnimIsVoxel" : "TurretAnimIsVoxel");
        const std::string_view key = is_barrel ? "VoxelBarrelFile" : "TurretAnim";
        inspection_.report.add(
            unnamed_voxel_turret,
            finding_at_key(flag, fmt::format("{} is set, but no {} names a model", flag.key, key),
                           fmt::format("add {}, or remove this line", key)));
    }

    void check_new_theater() const {
        const bool needs_turret_anim = !names_.turret.empty() || !keys_.barrel_anim_is_voxel;
        const Section* art = mod_.art_section(building_);
        if (!keys_.turret_anim_is_voxel || keys_.turret_anim.empty() || !needs_turret_anim ||
            art == nullptr) {
            return;
        }
        const bool has_theater = Mod::flag(mod_.art_value(building_, "Theater"));
        // Each later layer that has the section loads the models again.
        const auto keys_read = std::ranges::count_if(
            mod_.layers(), [&](const auto& layer) { return layer->rules->find(building_.id) != nullptr; });
        if (keys_read > 1 || (Mod::flag(mod_.art_value(building_, "NewTheater")) && !has_theater)) {
            return;
        }
        inspection_.report.add(
            turret_without_new_theater,
            finding_at_key(*line("TurretAnimIsVoxel"),
                           fmt::format("the art section {} {}, so a fresh game is likely to load no turret",
                                       bracket(*art->file, art->name),
                                       has_theater ? "has Theater=yes" : "lacks NewTheater=yes"),
                           has_theater ? "use NewTheater=yes in its place" : "add NewTheater=yes there"));
    }

    Inspection& inspection_;
    const Mod& mod_;
    const Type& building_;
    BuildingTurretKeys keys_;
    TurretNames names_;
};

void run_naming_checks(Inspection& inspection) {
    for (const Type* building : types_to_inspect(inspection, Kind::building)) {
        NamingChecker(inspection, *building).check();
    }
}

} // namespace

const IniChecks naming_checks{{&cut_turret_name, &early_tur, &ignored_voxel_barrel_file,
                               &unnamed_voxel_turret, &unknown_turret_anim, &turret_without_new_theater},
                              run_naming_checks};

} // namespace formats::cnc::turrets
