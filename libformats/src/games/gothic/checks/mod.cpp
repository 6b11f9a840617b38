#include "games/gothic/checks/mod.hpp"

#include "base/io/paths.hpp"
#include "base/report.hpp"
#include "codecs/archive/container.hpp"
#include "games/gothic/world.hpp"

#include <algorithm>

namespace formats::gothic {
namespace {

/// The folders of `_work/Data`, when the world lies in its `Worlds`.
std::vector<std::string> data_folders(Project& project, const std::string& folder) {
    std::string worlds = real_path(folder);
    while (worlds != folder_of(worlds) && !equal_any_case(file_name(worlds), "worlds")) {
        worlds = std::string(folder_of(worlds));
    }
    if (worlds == folder_of(worlds)) {
        return {};
    }
    std::string data(folder_of(worlds));
    if (!is_absolute_path(folder)) {
        data = tidy_path(relative_path(data, "."));
    }
    std::vector<std::string> folders;
    for (const char* name : {"worlds", "scripts", "meshes", "anims", "textures", "sound"}) {
        if (const auto found = project.find(data, name); found && file_kind(*found) == FileKind::folder) {
            folders.push_back(*found);
        }
    }
    return folders;
}

/// The folder that the user named, if the world was found by searching one. A volume at its top may
/// have been named itself, and the folders beside a download are no part of it.
std::optional<std::string> searched_folder(const Input& world) {
    if (world.is_named || !world.path.ends_with(world.relative)) {
        return std::nullopt;
    }
    const std::size_t start = world.path.size() - world.relative.size();
    const std::size_t slash = world.path.find('/', start);
    const bool is_in_top_volume =
        slash != std::string::npos && file_kind(world.path.substr(0, slash)) != FileKind::folder;
    const std::string folder = world.path.substr(0, start);
    if (is_in_top_volume || file_kind(folder) != FileKind::folder) {
        return std::nullopt;
    }
    return tidy_path(folder);
}

class FileLister {
public:
    explicit FileLister(Project& project) : project_(project) {}

    /// A copy of the game may be kept inside the mod's folder, and is left out of that.
    void add_tree(const std::string& folder, bool is_game, const std::vector<std::string>& game_dirs = {}) {
        std::vector<std::string> inner;
        for (const std::string& game_dir : game_dirs) {
            if (is_inside(game_dir, folder) && !is_inside(folder, game_dir)) {
                inner.push_back(join_path(folder, relative_path(game_dir, folder)) + "/");
            }
        }
        attempt([&] {
            for (const std::string& path : project_.walk(folder)) {
                if (std::ranges::none_of(inner, [&](const auto& start) { return path.starts_with(start); })) {
                    add_loose(path, is_game);
                }
            }
        });
    }

    void add_flat(const std::string& folder) {
        attempt([&] {
            for (const FolderEntry& entry : project_.list(folder)) {
                if (!entry.is_folder) {
                    add_loose(join_path(folder, entry.name), false);
                }
            }
        });
    }

    AssetFiles take() { return std::move(files_); }

private:
    void attempt(const std::function<void()>& work) {
        try {
            work();
        } catch (const Error& error) {
            files_.unreadable = error.what();
        }
    }

    void add(std::string path, bool is_game) {
        files_.by_name[std::string(file_name(path))].push_back(files_.all.size());
        files_.extensions.insert(extension_of(path));
        files_.all.push_back({std::move(path), is_game});
    }

    void add_loose(const std::string& path, bool is_game) {
        add(path, is_game);
        if (has_word("vdf mod", extension_of(path))) {
            attempt([&] { add_members(path, is_game); });
        }
    }

    void add_members(const std::string& path, bool is_game) {
        if (const auto volume = project_.container(path)) {
            for (const Member& member : volume->members()) {
                add(path + "/" + member.name, is_game);
            }
        }
    }

    Project& project_;
    AssetFiles files_;
};

Scripts scan_scripts(const Job& job, const AssetFiles& files) {
    Scripts scripts;
    for (const ModFile& file : files.all) {
        if (!ends_with_any_case(file.path, ".d")) {
            continue;
        }
        try {
            const bool is_own =
                !file.is_game && !matches_path(job.settings, job.settings.excludes, file.path);
            scripts.add(as_utf8(job.project.read(file.path), job.settings.code_page), is_own);
            if (!file.is_game) {
                scripts.own_files = scripts.files.size();
            }
        } catch (const Error& error) {
            job.notices.add(fmt::format("a script was left out: {}", error.what()));
        }
    }
    return scripts;
}

WorldNames names_of(const World& world) {
    WorldNames names{.is_read = true};
    for (const Vob& vob : world.vobs()) {
        if (!vob.name.empty()) {
            names.vobs.insert(world.archive().decoded(vob.name));
        }
    }
    for (const Waypoint& waypoint : world.waypoints()) {
        names.waypoints.insert(world.archive().decoded(waypoint.name));
    }
    return names;
}

std::string names_key(const std::string& world) {
    return "gothic names " + real_path(world);
}

} // namespace

bool AssetFiles::has_own(std::string_view name) const {
    const auto found = by_name.find(name);
    return found != by_name.end() && !all[found->second.front()].is_game;
}

std::vector<std::string> AssetFiles::find(std::string_view name) const {
    const auto found = by_name.find(bare_name(name));
    std::vector<std::string> paths;
    if (found != by_name.end()) {
        for (const std::size_t index : found->second) {
            if (all[index].is_game == all[found->second.front()].is_game) {
                paths.push_back(all[index].path);
            }
        }
    }
    return paths;
}

void add_sorted(NearNames& near, const WorldNames::Set& names) {
    std::vector<std::string_view> sorted(names.begin(), names.end());
    std::ranges::sort(sorted);
    for (const std::string_view name : sorted) {
        near.add(name);
    }
}

ModContext::ModContext(const Job& job, const Input& world) : job_(job) {
    std::string folder(folder_of(world.path));
    while (file_kind(folder) != FileKind::folder && folder != folder_of(folder)) {
        folder = std::string(folder_of(folder)); // The world is in a volume.
    }
    if (!job.settings.file.empty()) {
        trees_.emplace_back(folder_of(job.settings.file));
    } else if (auto searched = searched_folder(world)) {
        trees_.push_back(std::move(*searched));
    }
    const auto is_covered = [&](const std::string& path) {
        return std::ranges::any_of(trees_, [&](const std::string& tree) { return is_inside(path, tree); });
    };
    for (const std::string& data : data_folders(job.project, folder)) {
        if (!is_covered(data)) {
            std::erase_if(trees_, [&](const std::string& tree) { return is_inside(tree, data); });
            trees_.push_back(data);
        }
    }
    if (!is_covered(folder)) {
        flat_ = folder;
    }
    identity_ = fmt::format("{}\n\n{}\n\n{}\n\n{}", job.settings.file, join(trees_, "\n"),
                            flat_.value_or("\n"), join(job.settings.game_dirs, "\n"));
}

const AssetFiles& ModContext::files() const {
    std::call_once(files_once_, [&] {
        files_ = job_.project.remember<AssetFiles>("gothic files " + identity_, [&] {
            FileLister lister(job_.project);
            for (const std::string& tree : trees_) {
                lister.add_tree(tree, false, job_.settings.game_dirs);
            }
            if (flat_) {
                lister.add_flat(*flat_);
            }
            for (const std::string& game_dir : job_.settings.game_dirs) {
                lister.add_tree(game_dir, true);
            }
            return lister.take();
        });
    });
    return *files_;
}

const Scripts& ModContext::scripts() const {
    std::call_once(scripts_once_, [&] {
        scripts_ = job_.project.remember<Scripts>("gothic scripts " + identity_,
                                                  [&] { return scan_scripts(job_, files()); });
    });
    return *scripts_;
}

std::string ModContext::why_no_game() const {
    return job_.settings.game_dirs.empty() ? "the game's own files were not given (--game-dir)"
                                           : files().unreadable;
}

std::vector<std::string> ModContext::other_parts(const std::string& world) const {
    std::vector<std::string> parts;
    for (const WorldGroup& group : job_.settings.world_groups) {
        if (!matches_path(job_.settings, group.patterns, world)) {
            continue;
        }
        for (const ModFile& file : files().all) {
            if (ends_with_any_case(file.path, ".zen") &&
                matches_path(job_.settings, group.patterns, file.path) &&
                real_path(file.path) != real_path(world)) {
                parts.push_back(file.path);
            }
        }
    }
    return parts;
}

std::shared_ptr<const WorldNames> ModContext::names_in(const std::string& world) const {
    return job_.project.remember<WorldNames>(names_key(world), [&] {
        try {
            return names_of(*read_world(job_, world));
        } catch (const Error& error) {
            job_.notices.add(fmt::format("names could not be looked up in a world: {}", error.what()));
            return WorldNames{};
        }
    });
}

void ModContext::remember_names(const World& world) const {
    job_.project.remember<WorldNames>(names_key(world.archive().source().path),
                                      [&] { return names_of(world); });
}

} // namespace formats::gothic
