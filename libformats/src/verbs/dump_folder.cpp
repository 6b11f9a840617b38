#include <formats/dump.hpp>

#include "base/io/paths.hpp"
#include "verbs/batches.hpp"
#include "verbs/handle.hpp"

#include <algorithm>
#include <map>

namespace formats {
namespace {

/// A game's files that have no main file are a mod called after the dumped folder. Beside another game's,
/// it is called after the deepest folder that holds them all.
void name_after_own_folder(FolderLayout& game) {
    std::vector<FileRole*> own;
    for (FileRole& file : game.files) {
        if (file.mod == game.path) {
            own.push_back(&file);
        }
    }
    if (own.empty()) {
        return;
    }
    std::string_view folder = folder_of(own.front()->path);
    const auto is_in_folder = [&](const FileRole* file) {
        return file->path.starts_with(join_path(folder, ""));
    };
    while (folder != folder_of(folder) && !std::ranges::all_of(own, is_in_folder)) {
        folder = folder_of(folder);
    }
    const std::string name = folder.empty() ? game.path : std::string(folder);
    for (FileRole* file : own) {
        file->mod = name;
    }
    for (FoundMod& mod : game.mods) {
        if (mod.name == game.path) {
            mod.name = name;
        }
    }
}

void add_game(FolderLayout& game, FolderLayout& all) {
    for (FileRole& file : game.files) {
        if (std::ranges::count(game.mods, file.mod, &FoundMod::name) == 0) {
            file.mod.clear(); // Scripts with no world do not tell their engine.
        }
        all.files.push_back(std::move(file));
    }
    std::ranges::move(game.mods, std::back_inserter(all.mods));
}

} // namespace

FolderSummary dump_folder(Project& project, const std::string& folder) {
    Workspace& workspace = *workspace_of(project);
    FolderSummary summary;
    FolderLayout& layout = summary.layout;
    layout.path = tidy_path(folder);
    const std::vector<Input> loose = gather_inputs(workspace, {folder}, OnBadFile::go_on);
    for (const Input& input : loose) {
        if (input.format == nullptr) {
            summary.other_files.push_back(input.path);
        }
    }
    std::map<std::vector<std::string>, FolderLayout> games; // By their engines.
    for (const Batch& batch : make_batches(workspace, with_members(workspace, loose))) {
        const Format& format = batch.format();
        if (format.describe_layout != nullptr) {
            FolderLayout& game = games[format.engines];
            game.path = layout.path;
            format.describe_layout(batch.job, batch.inputs, game);
            continue;
        }
        for (const Input& input : batch.inputs) {
            layout.files.push_back({input.path, format.open_container != nullptr ? "archive" : "asset",
                                    "its format is " + std::string(format.title), ""});
        }
    }
    for (auto& [engines, game] : games) {
        if (games.size() > 1) {
            name_after_own_folder(game);
        }
        add_game(game, layout);
    }
    std::ranges::stable_sort(layout.files, {}, &FileRole::path);
    return summary;
}

} // namespace formats
