#include "games/cnc/layout/assets.hpp"

#include "base/text/text.hpp"
#include "codecs/archive/mix_name.hpp"
#include "games/cnc/layout/game_folder.hpp"
#include "games/cnc/mix/mix_mounts.hpp"
#include "games/cnc/mix/mix_names.hpp"
#include "workspace/format.hpp"

#include <fmt/format.h>

namespace formats::cnc {
namespace {

/// Repositories sort their files into folders that a build script flattens or packs.
constexpr int max_folder_depth = 4;

std::vector<std::string> shown_database_names(const Container& archive) {
    std::vector<std::string> names = database_names(archive);
    for (std::string& name : names) {
        name = archive::shown_mix_name(name);
    }
    return names;
}

} // namespace

FileIndexPtr assets_in(const Job& job, std::string_view folder, std::optional<Engine> engine) {
    engine = engine ? engine : parse_engine(job.settings.engine);
    const std::string root = game_folder(job.workspace, folder);
    const std::string key = fmt::format("mix {}\n{}\n{}", engine ? engine_name(*engine) : "", root,
                                        join(job.settings.game_dirs, "\n"));
    return job.workspace.model<FileIndex>(key, [&] {
        FileSearch search{.trees = {root},
                          .depth = max_folder_depth,
                          .archive_extensions = "mix",
                          .likely_names = shown_database_names};
        for (const Engine each : engine ? std::vector{*engine} : std::vector{Engine::ts, Engine::yr}) {
            std::vector<std::string>& order = search.mount_orders.emplace_back();
            for (MountedName& archive : mounted_names(each)) {
                order.push_back(std::move(archive.name));
            }
        }
        return FileIndex(job.workspace, job.settings, std::move(search));
    });
}

} // namespace formats::cnc
