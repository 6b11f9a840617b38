#include "games/cnc/layout/mod_layout.hpp"

#include "base/io/paths.hpp"
#include "base/parallel.hpp"
#include "games/cnc/layout/file_role.hpp"

#include <algorithm>
#include <unordered_set>

namespace formats::cnc {
namespace {

// Clients keep overlays in folders such as `INI/Game Options` and `Maps/Missions`.
constexpr int max_folders_up = 2;

struct Candidate {
    IniFilePtr file;
    Role role = Role::unrelated;
    bool is_named = false;
};

bool is_for_yuris_revenge(const IniFile& rules) {
    return to_lower(file_name(rules.path())).find("rulesmd") != std::string::npos ||
           rules.document().find_block("YuriCountry") != nullptr;
}

void add_if_there(IniFiles& store, std::string_view folder, std::string_view names,
                  std::vector<IniFilePtr>& files) {
    for (const std::string_view name : split_words(names)) {
        const IniFilePtr loose = store.find(folder, name);
        if (IniFilePtr file = loose ? loose : store.find_installed(folder, name)) {
            files.push_back(std::move(file));
        }
    }
}

// Mods that rename their files rename both: `rulesmo.ini` goes with `artmo.ini`.
IniFilePtr find_art_named_alike(IniFiles& store, const IniFile& rules) {
    constexpr std::string_view word = "rules";
    std::string name = to_lower(file_name(rules.path()));
    const std::size_t at = name.find(word);
    return at == std::string::npos || has_rules_name(name)
               ? nullptr
               : store.find(folder_of(rules.path()), name.replace(at, word.size(), "art"));
}

std::vector<IniFilePtr> find_art(IniFiles& store, const IniFile& rules) {
    const std::string_view folder = folder_of(rules.path());
    const bool is_yr = is_for_yuris_revenge(rules);
    const std::string_view name = is_yr ? "artmd.ini" : "art.ini";
    IniFilePtr main = find_art_named_alike(store, rules);
    if (!main) {
        main = store.find(folder, name);
    }
    if (!main && !has_rules_name(rules.path())) {
        main = store.find(folder, "artmd.ini");
    }
    if (!main) {
        main = store.find_installed(folder, name);
    }
    if (!main) {
        return {};
    }
    std::vector<IniFilePtr> art{main};
    if (!is_yr) {
        add_if_there(store, folder, "artfs.ini", art);
    }
    return art;
}

ModFiles files_around(IniFiles& store, const IniFilePtr& base) {
    ModFiles files{.rules = {base}, .art = find_art(store, *base), .overlays = {}, .lacks_base = false};
    const std::string_view folder = folder_of(base->path());
    if (equal_any_case(file_name(base->path()), "rulesmd.ini")) {
        add_if_there(store, folder, "langrulemd.ini", files.rules);
    } else if (has_rules_name(base->path())) {
        add_if_there(store, folder, "langrule.ini firestrm.ini langfs.ini", files.rules);
    }
    return files;
}

std::vector<IniFilePtr> all_files(IniFiles& store, const ModFiles& mod) {
    std::vector<IniFilePtr> files;
    for (const auto* roots : {&mod.rules, &mod.art}) {
        for (const IniFilePtr& root : *roots) {
            const auto own = store.with_includes(folder_of(mod.rules.front()->path()), root);
            files.insert(files.end(), own.begin(), own.end());
        }
    }
    return files;
}

// A higher pair is a better base for the file: a longer shared path, then the engine's own name.
std::pair<std::size_t, bool> closeness(const IniFile& base, const IniFile& file) {
    const auto base_parts = split(folder_of(base.path()), '/');
    const auto file_parts = split(folder_of(file.path()), '/');
    const auto shared = static_cast<std::size_t>(
        std::mismatch(base_parts.begin(), base_parts.end(), file_parts.begin(), file_parts.end()).first -
        base_parts.begin());
    return {2 * shared + (shared == base_parts.size() ? 1 : 0), has_rules_name(base.path())};
}

class Sorter {
public:
    explicit Sorter(IniFiles& store) : store_(store) {}

    ModLayout sort(std::span<const Input> inputs) {
        open_inputs(inputs);
        add_stated_bases();
        const bool has_stated_base = !layout_.mods.empty();
        for (const Candidate& candidate : candidates_) {
            if (candidate.role == Role::rules && !has_stated_base && has_rules_name(candidate.file->path())) {
                add_mod(candidate.file);
            }
        }
        for (const Candidate& candidate : candidates_) {
            if (candidate.role == Role::rules && !has_stated_base) {
                add_mod(candidate.file);
            }
        }
        for (const Candidate& candidate : candidates_) {
            if (candidate.role != Role::companion && !has_stated_base) {
                add_base_nearby(candidate);
            }
        }
        take_includes_of_fragments();
        for (const Candidate& candidate : candidates_) {
            place(candidate);
        }
        // A fragment that became a base may have brought in art that was put aside before it.
        std::erase_if(layout_.others, [&](const IniFilePtr& file) { return taken_.contains(file.get()); });
        return std::move(layout_);
    }

private:
    // A file that cannot be read takes its mod with it, since all else would be guesswork.
    template <class Action> void unless_unreadable(const Action& action) {
        try {
            action();
        } catch (const Error& error) {
            layout_.unreadable.push_back(error);
        }
    }

    void open_inputs(std::span<const Input> inputs) {
        std::vector<Candidate> opened(inputs.size());
        std::vector<std::optional<Error>> errors(inputs.size());
        parallel_for(inputs.size(), [&](std::size_t at) {
            try {
                const IniFilePtr file = store_.open(inputs[at].path);
                opened[at] = {file, guess_role(store_, *file), inputs[at].is_named};
            } catch (const Error& error) {
                errors[at] = error;
            }
        });
        for (std::size_t at = 0; at < inputs.size(); ++at) {
            if (!errors[at]) {
                layout_.inputs.push_back(opened[at].file);
                if (inputs[at].is_named) {
                    layout_.named.push_back(opened[at].file);
                }
                candidates_.push_back(std::move(opened[at]));
            } else if (inputs[at].is_named || has_game_file_name(inputs[at].path)) {
                layout_.unreadable.push_back(*errors[at]);
            } else {
                layout_.unrelated.push_back(inputs[at].path);
            }
        }
    }

    void take(const std::vector<IniFilePtr>& files) {
        for (const IniFilePtr& file : files) {
            taken_.insert(file.get());
        }
    }

    void add_mod(const IniFilePtr& base) {
        if (!taken_.insert(base.get()).second) {
            return;
        }
        unless_unreadable([&] {
            ModFiles files = files_around(store_, base);
            take(all_files(store_, files));
            layout_.mods.push_back(std::move(files));
        });
    }

    void add_stated_bases() {
        for (const std::string& path : store_.job().settings.bases) {
            const IniFilePtr file = store_.open(path);
            if (layout_.mods.empty() || guess_role(store_, *file) == Role::rules) {
                add_mod(file);
            } else if (!taken_.contains(file.get())) {
                layout_.mods.back().rules.push_back(file);
                take(all_files(store_, layout_.mods.back()));
            }
        }
    }

    // Files beside a named one are its context; an overlay's base may be a little farther off.
    void add_base_nearby(const Candidate& candidate) {
        const bool is_overlay = candidate.role == Role::fragment || candidate.role == Role::map;
        if (taken_.contains(candidate.file.get()) || (!is_overlay && !candidate.is_named)) {
            return;
        }
        std::string folder(folder_of(candidate.file->path()));
        for (int up = 0; up <= (is_overlay ? max_folders_up : 0); ++up) {
            if (add_base_in(folder)) {
                return;
            }
            const auto ini_folder = up > 0 ? store_.job().project.find(folder, "INI") : std::nullopt;
            if (ini_folder && add_base_in(*ini_folder)) {
                return;
            }
            folder = folder_above(folder);
        }
        if (is_overlay && layout_.mods.empty()) {
            add_installed_base(folder_of(candidate.file->path()));
        }
    }

    void add_installed_base(std::string_view folder) {
        unless_unreadable([&] {
            const IniFilePtr expanded = store_.find_installed(folder, "rulesmd.ini");
            if (const IniFilePtr file = expanded ? expanded : store_.find_installed(folder, "rules.ini")) {
                add_mod(file);
            }
        });
    }

    bool add_base_in(const std::string& folder) {
        const auto is_in_folder = [&](const ModFiles& mod) {
            return folder_of(mod.rules.front()->path()) == folder;
        };
        bool is_found = std::any_of(layout_.mods.begin(), layout_.mods.end(), is_in_folder);
        for (const std::string_view name : {"rulesmd.ini", "rules.ini"}) {
            unless_unreadable([&] {
                const IniFilePtr file = is_found ? nullptr : store_.find(folder, name);
                if (file && guess_role(store_, *file) == Role::rules) {
                    add_mod(file);
                    is_found = true;
                }
            });
        }
        return is_found;
    }

    // A file that an overlay includes is checked with that overlay.
    void take_includes_of_fragments() {
        for (const Candidate& candidate : candidates_) {
            if (candidate.role == Role::unrelated || taken_.contains(candidate.file.get())) {
                continue;
            }
            const ModFiles* mod = nearest_mod(*candidate.file);
            const IniFile& base = mod != nullptr ? *mod->rules.front() : *candidate.file;
            unless_unreadable([&] {
                const auto files = store_.with_includes(folder_of(base.path()), candidate.file);
                take({files.begin() + 1, files.end()});
            });
        }
    }

    // None when two mods are as near as each other: a guess would give false alarms.
    ModFiles* nearest_mod(const IniFile& file) {
        ModFiles* best = nullptr;
        std::pair<std::size_t, bool> best_score;
        bool is_tied = false;
        for (ModFiles& mod : std::span(layout_.mods).first(layout_.mods.size() - baseless_count_)) {
            const auto score = closeness(*mod.rules.front(), file);
            if (best == nullptr || score > best_score) {
                best = &mod;
                best_score = score;
                is_tied = false;
            } else if (score == best_score) {
                is_tied = true;
            }
        }
        return is_tied ? nullptr : best;
    }

    void place(const Candidate& candidate) {
        if (taken_.contains(candidate.file.get())) {
            return;
        }
        ModFiles* mod = nearest_mod(*candidate.file);
        Role role = candidate.role;
        if (role == Role::unrelated && mod != nullptr &&
            changes_types_of(store_, *candidate.file, *mod->rules.front())) {
            role = Role::fragment;
        }
        const bool is_bare_list =
            mod == nullptr && role == Role::fragment && candidate.file->document().blocks().empty();
        if ((role == Role::unrelated || is_bare_list) && !candidate.is_named) {
            layout_.unrelated.push_back(candidate.file->path());
        } else if (role == Role::unrelated || role == Role::art || role == Role::companion) {
            layout_.others.push_back(candidate.file);
        } else if (mod != nullptr) {
            mod->overlays.push_back(candidate.file);
        } else {
            add_fragment_as_mod(candidate);
        }
    }

    void add_fragment_as_mod(const Candidate& candidate) {
        const std::size_t count = layout_.mods.size();
        if (candidate.role == Role::map || !has_registry(*candidate.file)) {
            layout_.mods.push_back(on_its_own(candidate.file));
        } else {
            add_mod(candidate.file);
        }
        baseless_count_ += layout_.mods.size() - count;
    }

    IniFiles& store_;
    ModLayout layout_;
    std::vector<Candidate> candidates_;
    std::unordered_set<const IniFile*> taken_; // by a mod, as rules, art or an include
    std::size_t baseless_count_ = 0;           // the last mods, which are fragments on their own
};

} // namespace

ModFiles on_its_own(const IniFilePtr& file) {
    return {.rules = {file}, .art = {}, .overlays = {}, .lacks_base = true};
}

ModLayout find_mods(IniFiles& store, std::span<const Input> inputs) {
    return Sorter(store).sort(inputs);
}

ModFiles layered_files(IniFiles& store, const std::vector<std::string>& paths) {
    ModFiles files;
    for (const std::string& path : paths) {
        files.rules.push_back(store.open(path));
    }
    files.art = find_art(store, *files.rules.at(0));
    return files;
}

LoadedMod load_mod(IniFiles& store, const ModFiles& files) {
    const std::string_view folder = folder_of(files.rules.front()->path());
    EngineChoice choice = choose_engine(store, all_files(store, files));
    Mod mod(store.keys(choice.engine),
            files.art.empty() ? nullptr : store.merge(folder, files.art, choice.engine));
    for (const IniFilePtr& file : files.rules) {
        mod.add_layer(store.merge(folder, {file}, choice.engine));
    }
    return {std::move(mod), std::move(choice.reason)};
}

Mod with_overlay(IniFiles& store, const Mod& mod, const IniFilePtr& overlay) {
    Mod copy = mod;
    copy.add_layer(store.merge(folder_of(mod.base_file().path()), {overlay}, mod.engine()));
    return copy;
}

} // namespace formats::cnc
