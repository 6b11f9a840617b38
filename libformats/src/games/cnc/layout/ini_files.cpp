#include "games/cnc/layout/ini_files.hpp"

#include "base/io/paths.hpp"
#include "base/text/text.hpp"
#include "games/cnc/ini/dialect.hpp"
#include "games/cnc/layout/assets.hpp"
#include "games/cnc/layout/game_folder.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <unordered_set>

namespace formats::cnc {

std::string folder_above(std::string_view folder) {
    const bool can_shorten = !folder.empty() && file_name(folder) != ".." && folder != ".";
    return can_shorten ? std::string(folder_of(folder)) : join_path(folder, "..");
}

IniFilePtr IniFiles::open(const std::string& path) {
    // One file may be reached by several paths, and what it is for is told by comparing objects.
    const std::optional<CodePage> page = job_.settings.code_page;
    const std::string key =
        fmt::format("{} {}", page ? static_cast<int>(*page) : -1, job_.workspace.identity(path));
    IniFilePtr file = job_.workspace.model_of<IniFile>(
        {path}, key, [&] { return IniFile(job_.workspace.read(path), page); });
    ini::check_text(file->document(), job_.notices);
    return file;
}

IniFilePtr IniFiles::find(std::string_view folder, std::string_view name) {
    const auto path = job_.workspace.find(std::string(folder), name);
    return path && job_.workspace.kind(*path) == FileKind::file ? open(*path) : nullptr;
}

bool IniFiles::is_game_file(std::string_view mod_folder, const std::string& path) const {
    Workspace& workspace = job_.workspace;
    const std::string folder(mod_folder);
    // Rules that come from one of the game's archives do not make the game's folder the mod's.
    return !job_.settings.game_dirs.empty() &&
           workspace.is_game_file(
               job_.settings,
               workspace.kind(folder) == FileKind::folder ? game_folder(workspace, folder) : folder, path);
}

IniFilePtr IniFiles::find_installed(std::string_view mod_folder, std::string_view name) {
    struct FolderContent {
        bool has_archives = false;
    };
    const auto is_archive = [](const FolderEntry& entry) { return extension_of(entry.name) == "mix"; };
    const auto has_archives = [&](const std::string& folder) {
        const auto look = [&] {
            return FolderContent{std::ranges::any_of(job_.workspace.list(folder), is_archive)};
        };
        return job_.workspace.model<FolderContent>(folder, look)->has_archives;
    };
    if (job_.settings.game_dirs.empty() &&
        std::ranges::none_of(search_folders(job_.workspace, std::string(mod_folder)), has_archives)) {
        return nullptr;
    }
    // A loose file in a folder below may well be another mod's.
    const auto path = assets_in(job_, mod_folder)->find(name);
    return path && (is_game_file(mod_folder, *path) || job_.workspace.is_member(*path)) ? open(*path)
                                                                                        : nullptr;
}

IniFilePtr IniFiles::find_included(std::string_view mod_folder, const IniFile& host, std::string_view name) {
    std::string text = host.unicode(name);
    std::replace(text.begin(), text.end(), '\\', '/');
    text = tidy_path(text);
    if (!is_safe_relative_path(text)) {
        return nullptr;
    }
    // The client's BasedOn counts from the file that has it.
    const bool is_based = host.document().find_block(client_section) != nullptr;
    const std::string_view beside = folder_of(host.path());
    for (const std::string_view folder : {is_based ? beside : mod_folder, is_based ? mod_folder : beside}) {
        if (IniFilePtr file = find(folder, text)) {
            return file;
        }
    }
    if (IniFilePtr file = find_searched(*this, game_folder(job_.workspace, mod_folder), text)) {
        return file;
    }
    // A path counts from the game's folder, which may be above the one that holds the rules.
    if (file_name(text) != text) {
        return find(folder_above(mod_folder), text);
    }
    const auto path = assets_in(job_, mod_folder)->find(text);
    return path ? open(*path) : nullptr;
}

std::vector<IniFilePtr> IniFiles::with_includes(std::string_view mod_folder, const IniFilePtr& root) {
    std::vector<IniFilePtr> files{root};
    std::unordered_set<const IniFile*> seen{root.get()};
    for (std::size_t next = 0; next < files.size(); ++next) {
        const IniFile& host = *files[next];
        for (const ini::Range name : listed_files(host.document())) {
            IniFilePtr file = find_included(mod_folder, host, host.document().text(name));
            if (file && seen.insert(file.get()).second) {
                files.push_back(std::move(file));
            }
        }
    }
    return files;
}

DatabasePtr IniFiles::merge(std::string_view mod_folder, const std::vector<IniFilePtr>& files,
                            Engine engine) {
    return merge_files(files, engine, [&](const IniFile& host, std::string_view name) {
        return find_included(mod_folder, host, name);
    });
}

std::shared_ptr<const KeyTable> IniFiles::keys(Engine engine) {
    const std::vector<std::string>& tables = job_.settings.tables;
    return job_.workspace.model_of<KeyTable>(
        tables, fmt::format("{}\n{}", engine_name(engine), join(tables, "\n")),
        [&] { return load_key_table(job_.workspace, job_.settings, engine); });
}

const KeyTable& IniFiles::family_keys(Engine engine) {
    if (family_of(engine) == Engine::ts) {
        static const KeyTable ts_keys = KeyTable::of_family(Engine::ts);
        return ts_keys;
    }
    static const KeyTable ra2_keys = KeyTable::of_family(Engine::ra2);
    return ra2_keys;
}

std::string IniFiles::settings_key() const {
    const Settings& settings = job_.settings;
    return fmt::format("{} {}\n{}\n{}\n", settings.code_page ? static_cast<int>(*settings.code_page) : -1,
                       settings.engine, join(settings.tables, "\t"), join(settings.game_dirs, "\t"));
}

} // namespace formats::cnc
