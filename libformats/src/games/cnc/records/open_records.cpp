#include "games/cnc/records/records.hpp"

#include "base/io/paths.hpp"
#include "games/cnc/layout/file_role.hpp"

#include <algorithm>

namespace formats::cnc {
namespace {

using Views = std::vector<std::unique_ptr<IniRecords>>;

bool holds(const std::vector<IniFilePtr>& files, const IniFilePtr& file) {
    return std::find(files.begin(), files.end(), file) != files.end();
}

Views views_of_files(IniFiles& store, const ModLayout& layout) {
    std::unordered_map<const IniFile*, Mod> contexts;
    for (const ModFiles& files : layout.mods) {
        const Mod mod = load_mod(store, files).mod;
        for (const IniFilePtr& file : mod.files()) {
            contexts.try_emplace(file.get(), mod);
        }
        for (const IniFilePtr& overlay : files.overlays) {
            const Mod covered = with_overlay(store, mod, overlay);
            for (const IniFilePtr& file : covered.layers().back()->rules->files) {
                contexts.try_emplace(file.get(), covered);
            }
        }
    }
    Views views;
    for (const IniFilePtr& file : layout.inputs) {
        const auto context = contexts.find(file.get());
        views.push_back(std::make_unique<IniRecords>(
            context != contexts.end() ? context->second : load_mod(store, on_its_own(file)).mod, file));
    }
    return views;
}

void add_ini_inputs(Project& project, const std::string& folder, int depth, std::vector<Input>& inputs) {
    for (const FolderEntry& entry : project.list(folder)) {
        const std::string path = join_path(folder, entry.name);
        if (!entry.is_folder && has_word("ini map mpr yrm", extension_of(path))) {
            inputs.push_back({.path = path});
        } else if (entry.is_folder && !entry.is_link && !entry.name.starts_with('.') && depth > 0) {
            add_ini_inputs(project, path, depth - 1, inputs);
        }
    }
}

// An edit of the rules can break or be masked by game modes and maps that the user did not name.
std::vector<IniFilePtr> overlays_around(IniFiles& store, const ModFiles& files) {
    constexpr int folders_down = 2;
    const std::string& base = files.rules.front()->path();
    std::vector<Input> inputs;
    if (has_rules_name(base)) {
        add_ini_inputs(store.job().project, std::string(folder_of(base)), folders_down, inputs);
    }
    std::vector<IniFilePtr> overlays = files.overlays;
    for (const ModFiles& found : find_mods(store, inputs).mods) {
        if (found.rules.front() == files.rules.front()) {
            std::copy_if(found.overlays.begin(), found.overlays.end(), std::back_inserter(overlays),
                         [&](const IniFilePtr& overlay) { return !holds(files.overlays, overlay); });
        }
    }
    return overlays;
}

Views views_of_mods(IniFiles& store, const ModLayout& layout) {
    Views views;
    for (const ModFiles& files : layout.mods) {
        const Mod mod = load_mod(store, files).mod;
        const std::vector<IniFilePtr> own = mod.files();
        const bool is_given = std::any_of(own.begin(), own.end(),
                                          [&](const IniFilePtr& file) { return holds(layout.inputs, file); });
        if (is_given) {
            views.push_back(std::make_unique<IniRecords>(mod, overlays_around(store, files),
                                                         EditableFiles{false, true, layout.named}));
        }
        for (const IniFilePtr& overlay : files.overlays) {
            if (!is_given || holds(layout.named, overlay)) {
                views.push_back(std::make_unique<IniRecords>(with_overlay(store, mod, overlay),
                                                             std::vector<IniFilePtr>{},
                                                             EditableFiles{true, is_given, {}}));
            }
        }
    }
    for (const IniFilePtr& file : layout.others) {
        if (holds(layout.named, file)) {
            views.push_back(std::make_unique<IniRecords>(load_mod(store, on_its_own(file)).mod,
                                                         std::vector<IniFilePtr>{}));
        }
    }
    return views;
}

} // namespace

Views open_records(IniFiles& store, std::span<const Input> inputs, Scope scope) {
    const ModLayout layout = find_mods(store, inputs);
    if (!layout.unreadable.empty()) {
        throw Error(layout.unreadable.front());
    }
    return scope == Scope::files ? views_of_files(store, layout) : views_of_mods(store, layout);
}

} // namespace formats::cnc
