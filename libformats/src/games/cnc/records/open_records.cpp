#include "games/cnc/records/records.hpp"

#include "games/cnc/layout/mod_layout.hpp"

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

Views views_of_mods(IniFiles& store, const ModLayout& layout) {
    Views views;
    for (const ModFiles& files : layout.mods) {
        const Mod mod = load_mod(store, files).mod;
        const std::vector<IniFilePtr> own = mod.files();
        const bool is_given = std::any_of(own.begin(), own.end(),
                                          [&](const IniFilePtr& file) { return holds(layout.inputs, file); });
        if (is_given) {
            views.push_back(
                std::make_unique<IniRecords>(mod, files.overlays, EditableFiles{false, true, layout.named}));
        }
        for (const IniFilePtr& overlay : files.overlays) {
            if (holds(is_given ? layout.named : layout.inputs, overlay)) {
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
    // An edit of the rules can break or be masked by game modes and maps that the user did not name.
    const ModLayout layout =
        find_mods(store, inputs, scope == Scope::mod ? Reach::whole_mods : Reach::inputs);
    if (!layout.unreadable.empty()) {
        throw Error(layout.unreadable.front());
    }
    return scope == Scope::files ? views_of_files(store, layout) : views_of_mods(store, layout);
}

} // namespace formats::cnc
