#include "workspace/file_index.hpp"

#include "base/io/paths.hpp"
#include "base/text/near_names.hpp"
#include "base/text/text.hpp"
#include "codecs/archive/container.hpp"
#include "workspace/settings.hpp"
#include "workspace/workspace.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <unordered_map>
#include <unordered_set>

namespace formats {
namespace {

/// Installers leave empty or five-byte files in place of the movie and music archives.
constexpr std::uint64_t min_archive_size = 6;

struct MountedArchive {
    std::string path;
    std::shared_ptr<const Container> container;
};

} // namespace

struct FileIndex::State {
    Workspace& workspace;
    Settings settings;
    FileSearch search;

    std::once_flag loading{};
    std::vector<FoundFile> files{};
    std::unordered_map<std::string, std::vector<std::size_t>, AnyCase, AnyCase> by_name{};
    std::unordered_set<std::string> extensions{};
    std::unordered_set<std::string> listed_folders{}; // The mod's folder may be a part of the game's.
    std::vector<MountedArchive> mounted{};
    std::unordered_set<std::string, AnyCase, AnyCase> tried_archives{};
    std::vector<std::string> unreadable{};

    std::once_flag naming{};
    std::map<std::string, std::string> names{}; // The spelling of each name in lower case.
    std::map<std::string, NearNames> stems{};   // By extension.

    /// A copy of the game may be kept inside the mod's folder, and is left out of that.
    void collect(const std::string& root, const std::string& folder, int depth,
                 std::vector<std::string>& paths) {
        if (workspace.is_game_file(settings, root, folder)) {
            return;
        }
        const bool is_new = listed_folders.insert(workspace.identity(folder)).second;
        try {
            for (const FolderEntry& entry : workspace.list(folder)) {
                // Links may lead in a circle, which only a limit on the depth would end.
                const bool is_endless = entry.is_link && search.depth == FileSearch::any_depth;
                if (entry.name.starts_with('.')) {
                    continue;
                }
                if (entry.is_folder && depth > 0 && !is_endless) {
                    collect(root, join_path(folder, entry.name), depth - 1, paths);
                } else if (!entry.is_folder && is_new) {
                    paths.push_back(join_path(folder, entry.name));
                }
            }
        } catch (const Error& error) {
            unreadable.emplace_back(error.what());
        }
    }

    void add(const std::string& path, bool is_game) {
        by_name[std::string(file_name(path))].push_back(files.size());
        extensions.insert(extension_of(path));
        files.push_back({path, is_game});
    }

    void add_folder(const std::string& root, int depth, bool is_game) {
        std::vector<std::string> paths;
        collect(root, root, depth, paths);
        const bool is_mounting = !search.mount_orders.empty();
        if (is_mounting) {
            std::ranges::stable_sort(paths, {},
                                     [](const auto& path) { return std::ranges::count(path, '/'); });
        }
        for (const std::string& path : paths) {
            add(path, is_game);
            if (const auto archive = !is_mounting && is_archive(path) ? open_archive(path) : nullptr) {
                for (const Member& member : archive->members()) {
                    add(path + "/" + member.name, is_game);
                }
            }
        }
    }

    [[nodiscard]] bool is_archive(const std::string& path) const {
        return has_word(search.archive_extensions, extension_of(path));
    }

    std::shared_ptr<const Container> open_archive(const std::string& path) {
        try {
            // Kept, so that an index which is made anew opens no file again.
            const auto archive = workspace.model_of<MountedArchive>({path}, path, [&] {
                const bool is_placeholder = workspace.open(path)->size() < min_archive_size;
                return MountedArchive{path, is_placeholder ? nullptr : workspace.container(path)};
            });
            return archive->container;
        } catch (const Error& error) {
            unreadable.emplace_back(error.what());
            return nullptr;
        }
    }

    [[nodiscard]] std::optional<std::string> find(std::string_view name) const {
        if (const auto file = by_name.find(name); file != by_name.end()) {
            return files[file->second.front()].path;
        }
        for (const MountedArchive& archive : mounted) {
            if (archive.container->find(name)) {
                return archive.path + "/" + to_lower(name);
            }
        }
        return std::nullopt;
    }

    /// An archive is looked for like any file, so it may be inside one that is mounted already.
    void mount(std::string_view name) {
        const auto path = find(name);
        if (auto archive = path && tried_archives.emplace(name).second ? open_archive(*path) : nullptr) {
            mounted.push_back({*path, std::move(archive)});
        }
    }

    void load() {
        for (const std::string& tree : search.trees) {
            add_folder(tree, search.depth, false);
        }
        if (search.flat) {
            add_folder(*search.flat, 0, false);
        }
        for (const std::string& game_dir : settings.game_dirs) {
            add_folder(game_dir, search.depth, true);
        }
        if (search.mount_orders.empty()) {
            return;
        }
        const auto names_found = [&](const std::vector<std::string>& order) {
            return std::ranges::count_if(order,
                                         [&](const std::string& name) { return by_name.contains(name); });
        };
        for (const std::string& name : *std::ranges::max_element(search.mount_orders, {}, names_found)) {
            mount(name);
        }
        // Launchers and engine extensions mount archives of their own, so none is ruled out.
        for (const FoundFile& file : files) {
            if (is_archive(file.path)) {
                mount(file_name(file.path));
            }
        }
    }

    void collect_names() {
        for (const auto& [name, copies] : by_name) {
            names.emplace(to_lower(name), name);
        }
        for (const MountedArchive& archive : mounted) {
            for (const std::string& name : search.likely_names(*archive.container)) {
                if (archive.container->find(name)) {
                    names.emplace(to_lower(name), name);
                }
            }
        }
        for (const auto& [lower, name] : names) {
            stems[extension_of(lower)].add(stem_of(lower));
        }
    }
};

FileIndex::FileIndex(Workspace& workspace, const Settings& settings, FileSearch search)
    : state_(new State{workspace, settings, std::move(search)}) {}

FileIndex::~FileIndex() = default;

const FileIndex::State& FileIndex::loaded() const {
    std::call_once(state_->loading, [&] { state_->load(); });
    return *state_;
}

std::optional<std::string> FileIndex::find(std::string_view name) const {
    return loaded().find(name);
}

std::optional<std::string> FileIndex::near_name(std::string_view name) const {
    const State& state = loaded();
    std::call_once(state_->naming, [&] { state_->collect_names(); });
    const std::string extension = extension_of(name);
    const auto stems = state.stems.find(extension);
    const auto stem = stems != state.stems.end() ? stems->second.nearest(stem_of(name)) : std::nullopt;
    const auto found = stem ? state.names.find(std::string(*stem) + "." + extension) : state.names.end();
    return found != state.names.end() ? std::optional(found->second) : std::nullopt;
}

const std::vector<FoundFile>& FileIndex::all() const {
    return loaded().files;
}

std::vector<std::string> FileIndex::copies_of(std::string_view name) const {
    const State& state = loaded();
    std::vector<std::string> paths;
    if (const auto found = state.by_name.find(bare_name(name)); found != state.by_name.end()) {
        for (const std::size_t index : found->second) {
            if (state.files[index].is_game == state.files[found->second.front()].is_game) {
                paths.push_back(state.files[index].path);
            }
        }
    }
    return paths;
}

std::vector<std::string> FileIndex::with_extension(std::string_view extension) const {
    std::vector<std::string> paths;
    for (const FoundFile& file : all()) {
        if (extension_of(file.path) == extension && !(file.is_game && has_own(file_name(file.path)))) {
            paths.push_back(file.path);
        }
    }
    return paths;
}

bool FileIndex::has_extension(const std::string& extension) const {
    return loaded().extensions.contains(extension);
}

bool FileIndex::has_own(std::string_view name) const {
    const State& state = loaded();
    const auto found = state.by_name.find(name);
    return found != state.by_name.end() && !state.files[found->second.front()].is_game;
}

bool FileIndex::has_game_files() const {
    return !state_->settings.game_dirs.empty() && unreadable().empty();
}

const std::vector<std::string>& FileIndex::unreadable() const {
    return loaded().unreadable;
}

} // namespace formats
