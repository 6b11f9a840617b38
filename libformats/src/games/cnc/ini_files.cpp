#include "games/cnc/ini_files.hpp"

#include "base/paths.hpp"
#include "base/text.hpp"
#include "games/cnc/dialect.hpp"

#include <algorithm>
#include <unordered_set>

namespace formats::cnc {

IniFilePtr IniFiles::open(const std::string& path) {
    // One file may be reached by several paths, and what it is for is told by comparing objects.
    const std::string identity = file_kind(path) == FileKind::file ? real_path(path) : tidy_path(path);
    {
        const std::scoped_lock lock(files_mutex_);
        if (const auto found = files_.find(identity); found != files_.end()) {
            return found->second;
        }
    }
    auto file = std::make_shared<const IniFile>(job_.workspace.read(path), job_.settings.code_page);
    ini::require_text(file->document());
    const std::scoped_lock lock(files_mutex_);
    return files_.try_emplace(identity, std::move(file)).first->second;
}

IniFilePtr IniFiles::find(std::string_view folder, std::string_view name) {
    const auto path = job_.workspace.find(std::string(folder), name);
    return path && job_.workspace.kind(*path) == FileKind::file ? open(*path) : nullptr;
}

IniFilePtr IniFiles::find_included(std::string_view mod_folder, const IniFile& host, std::string_view name) {
    const std::string text = host.unicode(name);
    if (!is_safe_relative_path(text)) {
        return nullptr;
    }
    // Names count from the game's folder, which may be above one that holds the rules.
    for (const std::string_view folder : {mod_folder, folder_of(host.path()), folder_of(mod_folder)}) {
        const bool may_hold = folder == mod_folder || folder == folder_of(host.path()) ||
                              text.find_first_of("/\\") != std::string::npos;
        if (IniFilePtr file = may_hold ? find(folder, text) : nullptr) {
            return file;
        }
    }
    return nullptr;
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
        table = std::make_shared<const KeyTable>(load_key_table(job_.workspace, job_.settings, engine));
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
