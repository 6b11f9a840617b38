#include "games/gothic/checks/validate.hpp"

#include "base/parallel.hpp"
#include "base/report.hpp"
#include "games/gothic/checks/inspection.hpp"
#include "games/gothic/checks/mod.hpp"

namespace formats::gothic {
namespace {

void check_by_class(WorldInspection& inspection, const ModContext& mod, const zengin::Object& vob) {
    if (vob.is_a("zCMover")) {
        check_mover(inspection, vob);
        check_mover_animations(inspection, mod, vob);
    } else if (vob.is_a("zCMoverControler")) {
        check_controller(inspection, vob);
    } else if (vob.is_a("oCItem")) {
        check_item(inspection, vob);
    } else if (vob.is_a("oCMobDoor")) {
        check_lock(inspection, vob);
    } else if (vob.is_a("oCMobContainer")) {
        check_lock(inspection, vob);
        check_contents(inspection, vob);
    } else if (vob.is_a("zCTriggerList")) {
        check_target_count(inspection, vob, "numTarget");
    } else if (vob.is_a("zCCodeMaster")) {
        check_target_count(inspection, vob, "numSlaves");
    }
}

void check_vobs(WorldInspection& inspection, const ModContext& mod) {
    const zengin::ClassLayout* plain = inspection.archive().layouts()->find("zCVob");
    for (const Vob& vob : inspection.world().vobs()) {
        if (!vob.object.is_vob() || vob.object.is_opaque()) {
            continue;
        }
        check_visual(inspection, vob.object);
        check_box(inspection, vob.object);
        if (vob.object.layout() != plain) {
            check_by_class(inspection, mod, vob.object);
        }
    }
    check_duplicate_vobs(inspection);
    check_waynet(inspection);
    if (!mod.job().settings.code_page) {
        check_subtitle_code_page(inspection);
    }
}

void check_values(WorldInspection& inspection, const ModContext& /*mod*/) {
    check_structure(inspection);
    check_fields(inspection);
}

void check_references(WorldInspection& inspection, const ModContext& mod) {
    check_targets(inspection, mod);
    check_cycles(inspection);
    // A save belongs to whatever version of the mod wrote it.
    if (!inspection.is_save()) {
        check_level_changes(inspection, mod);
        check_script_names(inspection, mod);
        check_assets(inspection, mod);
    }
}

void report_scope(const Job& job, const World& world, const ModContext& mod, Report& report) {
    const zengin::Archive& archive = world.archive();
    const std::string game(to_string(archive.dialect().game));
    const bool is_stated = equal_any_case(job.settings.engine, game);
    report.detected(
        {archive.source().path, game, is_stated ? "stated" : "the fields of its VOBs or its mesh"});
    if (archive.header().is_save) {
        return;
    }
    if (mod.scripts().files.empty()) {
        report.not_run("Gothic script checks", "no Daedalus .d files were found with the worlds");
    }
    if (!mod.has_game()) {
        report.not_run("Gothic asset checks, except as notes", mod.why_no_game());
    }
}

void check_archive(const Job& job, const Input& input, Report& report) {
    const auto world = read_world(job, input.path);
    const ModContext mod(job, input);
    constexpr std::array passes{check_values, check_vobs, check_references};
    parallel_for(passes.size(), [&](std::size_t pass) {
        WorldInspection inspection(*world, report);
        passes[pass](inspection, mod);
        inspection.finish();
    });
    if (!world->vobs().empty()) {
        report_scope(job, *world, mod, report);
    }
    if (!world->waypoints().empty() && !world->archive().header().is_save &&
        !mod.scripts().waypoints.empty()) {
        mod.remember_names(*world);
        check_script_waypoints(mod, report);
    }
}

} // namespace

std::vector<const Check*> world_checks() {
    Checks all;
    for (const Checks& some : {structure_checks(), field_checks(), mover_checks(), link_checks(),
                               object_checks(), waynet_checks(), script_checks(), asset_checks()}) {
        all.insert(all.end(), some.begin(), some.end());
    }
    return all;
}

void validate_worlds(const Job& job, std::span<const Input> inputs, Report& report) {
    read_options(job); // A fault in a user's table is not a finding about each file.
    validate_each(job, inputs, report, check_archive);
}

} // namespace formats::gothic
