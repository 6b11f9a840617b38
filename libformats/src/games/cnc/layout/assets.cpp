#include "games/cnc/layout/assets.hpp"

#include "base/io/paths.hpp"
#include "base/text/near_names.hpp"
#include "base/text/text.hpp"
#include "codecs/archive/container.hpp"
#include "codecs/archive/mix_name.hpp"
#include "games/cnc/mix/mix_mounts.hpp"
#include "games/cnc/mix/mix_names.hpp"
#include "workspace/project.hpp"
#include "workspace/settings.hpp"

#include <map>
#include <mutex>
#include <unordered_map>
#include <unordered_set>

namespace formats::cnc {
namespace {

/// Repositories sort their files into folders that a build script flattens or packs.
constexpr int max_folder_depth = 4;

/// Installers leave empty or five-byte files in place of the movie and music archives.
constexpr std::uint64_t min_archive_size = 6;

struct Mounted {
    std::string path;
    std::shared_ptr<const Container> container;
};

} // namespace

struct Assets::State {
    Project& project;
    std::vector<std::string> game_dirs;
    Engine engine;
    std::string folder;

    std::once_flag loading{};
    std::unordered_map<std::string, std::string, AnyCase, AnyCase> loose{}; // Paths by bare name.
    std::vector<std::string> loose_archives{};
    std::vector<Mounted> mounted{};
    std::unordered_set<std::string, AnyCase, AnyCase> tried_archives{};
    std::vector<std::string> unreadable{};

    std::once_flag naming{};
    std::map<std::string, std::string> names{}; // The spelling of each name in lower case.
    std::map<std::string, NearNames> stems{};   // By extension.

    /// Shallower files come first.
    void add_loose(const std::string& root) {
        std::vector<std::string> level{root};
        for (int depth = 0; depth <= max_folder_depth; ++depth) {
            std::vector<std::string> below;
            for (const std::string& parent : level) {
                add_folder(parent, below);
            }
            level = std::move(below);
        }
    }

    void add_folder(const std::string& parent, std::vector<std::string>& subfolders) {
        try {
            for (const FolderEntry& entry : project.list(parent)) {
                if (entry.name.starts_with('.')) {
                    continue;
                }
                std::string path = join_path(parent, entry.name);
                if (entry.is_folder) {
                    subfolders.push_back(std::move(path));
                } else if (loose.emplace(entry.name, std::move(path)).second &&
                           extension_of(entry.name) == "mix") {
                    loose_archives.push_back(entry.name);
                }
            }
        } catch (const Error& error) {
            unreadable.emplace_back(error.what());
        }
    }

    [[nodiscard]] std::optional<std::string> find(std::string_view name) const {
        if (const auto file = loose.find(name); file != loose.end()) {
            return file->second;
        }
        for (const Mounted& archive : mounted) {
            if (archive.container->find(name)) {
                return archive.path + "/" + to_lower(name);
            }
        }
        return std::nullopt;
    }

    /// An archive is looked for like any file, so it may be inside one that is mounted already.
    void mount(const std::string& name) {
        const auto path = find(name);
        if (!path || !tried_archives.insert(name).second) {
            return;
        }
        try {
            auto container =
                project.open(*path)->size() < min_archive_size ? nullptr : project.container(*path);
            if (container) {
                mounted.push_back({*path, std::move(container)});
            }
        } catch (const Error& error) {
            unreadable.emplace_back(error.what());
        }
    }

    void load() {
        add_loose(mod_root(folder));
        for (const std::string& game_dir : game_dirs) {
            add_loose(game_dir);
        }
        for (const MountedName& archive : mounted_names(engine)) {
            mount(archive.name);
        }
        // Launchers and engine extensions mount archives of their own, so none is ruled out.
        for (const std::string& name : loose_archives) {
            mount(name);
        }
    }

    void collect_names() {
        for (const auto& [name, path] : loose) {
            names.emplace(to_lower(name), name);
        }
        for (const Mounted& archive : mounted) {
            for (const std::string& stored : database_names(*archive.container)) {
                const std::string name = archive::shown_mix_name(stored);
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

Assets::Assets(Project& project, const Settings& settings, Engine engine, std::string folder)
    : state_(std::make_unique<State>(project, settings.game_dirs, engine, std::move(folder))) {}

Assets::Assets(Assets&&) noexcept = default;
Assets& Assets::operator=(Assets&&) noexcept = default;
Assets::~Assets() = default;

const Assets::State& Assets::loaded() const {
    std::call_once(state_->loading, [&] { state_->load(); });
    return *state_;
}

std::optional<std::string> Assets::find(std::string_view name) const {
    return loaded().find(name);
}

bool Assets::has_game_files() const {
    return !state_->game_dirs.empty() && loaded().unreadable.empty();
}

std::optional<std::string> Assets::near_name(std::string_view name) const {
    const State& state = loaded();
    std::call_once(state_->naming, [&] { state_->collect_names(); });
    const std::string extension = extension_of(name);
    const auto stems = state.stems.find(extension);
    const auto stem = stems != state.stems.end() ? stems->second.nearest(stem_of(name)) : std::nullopt;
    const auto found = stem ? state.names.find(std::string(*stem) + "." + extension) : state.names.end();
    return found != state.names.end() ? std::optional(found->second) : std::nullopt;
}

const std::vector<std::string>& Assets::unreadable_archives() const {
    return loaded().unreadable;
}

} // namespace formats::cnc
