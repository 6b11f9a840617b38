#include "games/cnc/layout/ini_files.hpp"

#include "base/io/paths.hpp"
#include "base/text/text.hpp"
#include "games/cnc/ini/dialect.hpp"
#include "games/cnc/layout/game_folder.hpp"

#include <algorithm>
#include <unordered_set>

namespace formats::cnc {

std::string folder_above(std::string_view folder) {
    const bool can_shorten = !folder.empty() && file_name(folder) != ".." && folder != ".";
    return can_shorten ? std::string(folder_of(folder)) : join_path(folder, "..");
}

IniFilePtr IniFiles::open(const std::string& path) {
    // One file may be reached by several paths, and what it is for is told by comparing objects.
    const std::string identity =
        file_kind(path) == FileKind::file ? real_path(path) : to_lower(real_path(path));
    {
        const std::scoped_lock lock(files_mutex_);
        if (const auto found = files_.find(identity); found != files_.end()) {
            return found->second;
        }
    }
    auto file = std::make_shared<const IniFile>(job_.project.read(path), job_.settings.code_page);
    ini::check_text(file->document(), job_.notices);
    const std::scoped_lock lock(files_mutex_);
    return files_.try_emplace(identity, std::move(file)).first->second;
}

IniFilePtr IniFiles::find(std::string_view folder, std::string_view name) {
    const auto path = job_.project.find(std::string(folder), name);
    return path && job_.project.kind(*path) == FileKind::file ? open(*path) : nullptr;
}

std::optional<std::string> IniFiles::find_asset(std::string_view mod_folder, std::string_view name) {
    // The engine is not known until these files are read, and it only settles which archives are tried.
    const auto stated = parse_engine(job_.settings.engine);
    for (const Engine engine : stated ? std::vector{*stated} : std::vector{Engine::yr, Engine::ts}) {
        const std::scoped_lock lock(assets_mutex_);
        const std::string folder(mod_folder);
        const Assets& assets =
            assets_.try_emplace({folder, engine}, job_.project, job_.settings, engine, folder).first->second;
        if (auto path = assets.find(name)) {
            return path;
        }
    }
    return std::nullopt;
}

bool IniFiles::is_game_file(std::string_view path) const {
    const auto& folders = job_.settings.game_dirs;
    return std::any_of(folders.begin(), folders.end(),
                       [&](const std::string& folder) { return path.starts_with(tidy_path(folder) + "/"); });
}

IniFilePtr IniFiles::find_installed(std::string_view mod_folder, std::string_view name) {
    const auto has_archives = [&](const std::string& folder) {
        return std::ranges::any_of(job_.project.list(folder), [](const FolderEntry& entry) {
            return extension_of(entry.name) == "mix";
        });
    };
    if (job_.settings.game_dirs.empty() &&
        std::ranges::none_of(search_folders(*this, std::string(mod_folder)), has_archives)) {
        return nullptr;
    }
    // A loose file in a folder below may well be another mod's.
    const auto path = find_asset(mod_folder, name);
    return path && (is_game_file(*path) || file_kind(*path) != FileKind::file) ? open(*path) : nullptr;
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
    if (IniFilePtr file = find_searched(*this, game_folder(*this, mod_folder), text)) {
        return file;
    }
    // A path counts from the game's folder, which may be above the one that holds the rules.
    if (file_name(text) != text) {
        return find(folder_above(mod_folder), text);
    }
    const auto path = find_asset(mod_folder, text);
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
    const std::scoped_lock lock(tables_mutex_);
    std::shared_ptr<const KeyTable>& table = tables_[engine];
    if (!table) {
        table = std::make_shared<const KeyTable>(load_key_table(job_.project, job_.settings, engine));
    }
    return table;
}

const KeyTable& IniFiles::family_keys(Engine engine) {
    const std::scoped_lock lock(tables_mutex_);
    const Engine family = family_of(engine);
    if (!family_tables_.contains(family)) {
        family_tables_.emplace(family, KeyTable::of_family(family));
    }
    return family_tables_.at(family);
}

} // namespace formats::cnc
