#include "games/cnc/layout/game_folder.hpp"

#include "base/io/files.hpp"
#include "base/io/paths.hpp"
#include "base/text/text.hpp"
#include "games/cnc/layout/file_role.hpp"
#include "games/cnc/layout/known_files.hpp"

#include <algorithm>

namespace formats::cnc {
namespace {

using Names = std::vector<std::string>;

// How far below the game's folder overlays are kept: anywhere, and in folders such as `Maps`.
constexpr std::ptrdiff_t usual_overlay_depth = 2;
constexpr std::ptrdiff_t greatest_overlay_depth = 5;

Names usual_subfolders() {
    Names names;
    for (const KnownFile* row : known_files("source search")) {
        for (const std::string_view name : row->names) {
            names.push_back(tidy_path(name));
        }
    }
    return names;
}

std::string first_value(const ini::Document& document, std::string_view section, std::string_view key) {
    if (const ini::Block* block = document.find_block(section)) {
        for (const ini::Entry& entry : document.entries(*block)) {
            if (document.text(entry.key) == key) {
                return std::string(document.text(entry.value));
            }
        }
    }
    return "";
}

Names opents_subfolders(Workspace& workspace, const std::string& folder) {
    std::string list = opents_setting(workspace, folder, "Paths", "SearchPaths");
    std::ranges::replace(list, '\\', '/');
    Names names;
    for (const std::string_view name : split_words(list, ",")) {
        if (std::string tidy = tidy_path(trim(name)); is_safe_relative_path(tidy)) {
            names.push_back(std::move(tidy));
        }
    }
    return names;
}

// `below` is a folder's path from the game's folder, with a slash at its end.
bool may_hold_overlays(std::string_view below) {
    const bool is_known = known_folder("search maps", below.substr(0, below.find('/') + 1)) != nullptr;
    return std::ranges::count(below, '/') <= (is_known ? greatest_overlay_depth : usual_overlay_depth);
}

void add_ini_files(IniFiles& store, const std::string& root, const std::string& below,
                   std::vector<Input>& inputs) {
    const Settings& settings = store.job().settings;
    const std::string folder = below.empty() ? root : tidy_path(join_path(root, below));
    for (const FolderEntry& entry : store.job().workspace.list(folder)) {
        const std::string path = join_path(folder, entry.name);
        const std::string relative = below + entry.name;
        const bool is_wanted = entry.is_folder ? !entry.is_link && may_hold_overlays(relative + "/")
                                               : has_word("ini map mpr yrm", extension_of(path));
        if (!is_wanted || entry.name.starts_with('.') || matches_path(settings, settings.excludes, path) ||
            store.is_game_file(root, path)) {
            continue;
        }
        if (entry.is_folder) {
            add_ini_files(store, root, relative + "/", inputs);
        } else {
            inputs.push_back({.path = path, .relative = relative});
        }
    }
}

} // namespace

std::string real_folder(std::string_view folder) {
    return join_path(real_path(folder.empty() ? "." : std::string(folder)), "");
}

std::string opents_setting(Workspace& workspace, const std::string& folder, std::string_view section,
                           std::string_view key) {
    try {
        auto path = workspace.find(folder, "OPENTS.INI");
        for (const std::string& below : usual_subfolders()) {
            path = path ? path : workspace.find(folder, below + "/OPENTS.INI");
        }
        return path ? first_value(ini::Document(workspace.read(*path)), section, key) : "";
    } catch (const Error&) {
        return ""; // The folder may be one above the mod's, which the user need not be able to read.
    }
}

std::string game_folder(Workspace& workspace, std::string_view inside) {
    std::string folder = workspace.enclosing_folder(std::string(inside));
    const std::string real = real_folder(folder);
    Names names = usual_subfolders();
    std::ranges::move(opents_subfolders(workspace, folder_above(folder)), std::back_inserter(names));
    for (const std::string& name : names) {
        if (ends_with_any_case(real, "/" + name + "/")) {
            for (auto up = std::ranges::count(name, '/'); up >= 0; --up) {
                folder = folder_above(folder);
            }
            break;
        }
    }
    return folder;
}

std::vector<std::string> search_folders(Workspace& workspace, const std::string& folder) {
    const Names stated = opents_subfolders(workspace, folder);
    Names folders{folder};
    for (const std::string& name : stated.empty() ? usual_subfolders() : stated) {
        if (auto path = workspace.find(folder, name); path && workspace.kind(*path) == FileKind::folder) {
            folders.push_back(std::move(*path));
        }
    }
    return folders;
}

IniFilePtr find_searched(IniFiles& store, const std::string& folder, std::string_view name) {
    for (const std::string& searched : search_folders(store.job().workspace, folder)) {
        if (IniFilePtr file = store.find(searched, name)) {
            return file;
        }
    }
    return nullptr;
}

IniFilePtr find_rules(IniFiles& store, const std::string& first, const std::string& folder) {
    Names names;
    for (const KnownFile* row : known_files("rules")) {
        const std::string renamed = opents_setting(store.job().workspace, folder, "Files", row->opents_key);
        names.emplace_back(is_safe_relative_path(renamed) ? renamed : row->names.front());
    }
    for (const std::string& name : names) {
        const IniFilePtr beside = store.find(first, name);
        IniFilePtr file = beside ? beside : find_searched(store, folder, name);
        if (file && guess_role(*file) == Role::rules) {
            return file;
        }
    }
    for (const std::string& name : names) {
        IniFilePtr file = store.find_installed(folder, name);
        // Archives farther down may well be another mod's.
        if (file && !store.is_game_file(folder, file->path()) &&
            real_folder(game_folder(store.job().workspace, folder_of(file->path()))) == real_folder(folder)) {
            return file;
        }
    }
    return nullptr;
}

std::vector<std::string> folders_above(std::string_view folder) {
    const std::string real = real_folder(folder);
    std::vector<std::string_view> parts = split_words(real, "/");
    std::ranges::reverse(parts);
    Names folders{std::string(folder)};
    std::string above(folder);
    std::string below;
    for (const std::string_view part : parts) {
        above = folder_above(above);
        below.insert(0, std::string(part) + "/");
        if (may_hold_overlays(below)) {
            folders.push_back(above);
        }
    }
    return folders;
}

std::vector<Input> ini_files_below(IniFiles& store, const std::string& folder) {
    std::vector<Input> inputs;
    add_ini_files(store, folder, "", inputs);
    return inputs;
}

} // namespace formats::cnc
