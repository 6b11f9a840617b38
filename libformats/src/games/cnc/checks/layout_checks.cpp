#include "games/cnc/checks/layout_checks.hpp"

#include "base/io/paths.hpp"
#include "base/report.hpp"

#include <fmt/format.h>

namespace formats::cnc {

constexpr Check unincluded_file{
    .name = "unincluded-file",
    .severity = Severity::warning,
    .summary = "A file adds houses and units to the rules, but nothing includes it.",
    .why = "The engine never reads it. It cannot be a mod of its own either, since it appends to registries "
           "or inherits from sections that it lacks, so its references are not checked.",
    .wrong = "--- rulesmd.ini\n[AudioVisual]\nGravity=6\n"
             "--- more.ini\n[General]\n[Sides]\n[Countries]\n[InfantryTypes]\n[BuildingTypes]\n"
             "[VehicleTypes]\n+=SCOUT\n\n[SCOUT]\nCost=400\n",
    .right = "--- rulesmd.ini\n[#include]\n0=more.ini\n\n[AudioVisual]\nGravity=6\n"
             "--- more.ini\n[General]\n[Sides]\n[Countries]\n[InfantryTypes]\n[BuildingTypes]\n"
             "[VehicleTypes]\n+=SCOUT\n\n[SCOUT]\nCost=400\n",
};

void check_layout(const ModLayout& layout, Report& report) {
    for (const Error& error : layout.unreadable) {
        report.malformed(error);
    }
    for (const Remark& file : layout.skipped) {
        report.skipped(file.subject, file.reason);
    }
    for (const auto& [file, rules] : layout.unincluded) {
        const std::string_view host = file_name(rules->path());
        Finding finding;
        finding.place = file->place(file->document().blocks().front().name);
        finding.message =
            fmt::format("this file adds to {}, but nothing includes it, so the game never reads it", host);
        finding.help = fmt::format("name it under [#include] in {}, or under exclude in modfile.ini", host);
        report.add(unincluded_file, std::move(finding));
    }
}

} // namespace formats::cnc
