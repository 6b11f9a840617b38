#include "base/io/paths.hpp"
#include "base/text/text.hpp"
#include "games/cnc/turrets/survey.hpp"
#include "games/cnc/voxels/model_files.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace formats::cnc::turrets {
namespace {

/// The files as given, with the rest of each one's unit.
std::set<std::string> with_partners(Workspace& workspace, const std::vector<std::string>& paths,
                                    std::vector<Orphan>& orphans) {
    std::set<std::string> models;
    for (const std::string& path : paths) {
        const bool is_hva = workspace.detect(path)->name == "hva";
        const auto vxl = is_hva ? voxels::find_side_file(workspace, path, "vxl") : path;
        if (!vxl) {
            orphans.push_back({path, "there is no VXL of this name"});
        } else if (models.insert(*vxl).second) {
            const std::vector<std::string> partners = voxels::find_partners(workspace, *vxl);
            models.insert(partners.begin(), partners.end());
        }
    }
    return models;
}

void add_part(TurretSet& set, const voxels::PartName& name, ModelFile file) {
    if (name.role == voxels::PartName::Role::body) {
        set.body = std::move(file);
        return;
    }
    auto gun = std::ranges::lower_bound(set.guns, name.number, {}, &Gun::number);
    if (gun == set.guns.end() || gun->number != name.number) {
        gun = set.guns.insert(gun, {name.number});
    }
    (name.role == voxels::PartName::Role::turret ? gun->turret : gun->barrel) = std::move(file);
}

void list_orphans(const TurretSet& set, std::vector<Orphan>& orphans) {
    for (const auto& [role, file] : files_of(set)) {
        if (!set.body) {
            orphans.push_back(
                {*file->path, fmt::format("there is no body {}.VXL, so it can only be for a building "
                                          "or a sprite",
                                          set.id)});
        }
        if (!file->hva_path) {
            orphans.push_back({*file->path, "there is no HVA of this name"});
        }
    }
}

} // namespace

Survey group_by_name(const Job& job, const std::vector<std::string>& paths) {
    Survey survey;
    std::map<std::string, std::map<std::string, TurretSet>> folders;
    for (const std::string& path : with_partners(job.workspace, paths, survey.orphans)) {
        const voxels::PartName name = voxels::part_name(path);
        add_part(folders[std::string(folder_of(path))][name.base], name,
                 {.name = to_upper(stem_of(path)),
                  .status = ModelFile::Status::found,
                  .path = path,
                  .hva_path = voxels::find_side_file(job.workspace, path, "hva")});
    }
    for (auto& [folder, sets] : folders) {
        Collection collection{folder.empty() ? "." : folder, {}, assets_in(job, folder)};
        for (auto& [base, set] : sets) {
            set.id = base;
            set.kind = "files";
            set.reason = "grouped by file name, since no rules were given";
            list_orphans(set, survey.orphans);
            collection.sets.push_back(std::move(set));
        }
        survey.collections.push_back(std::move(collection));
    }
    std::ranges::stable_sort(survey.orphans, {}, &Orphan::path);
    return survey;
}

} // namespace formats::cnc::turrets
