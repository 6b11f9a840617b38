#include "games/cnc/layout/mod_layout.hpp"

#include "base/io/files.hpp"
#include "base/io/paths.hpp"
#include "base/parallel.hpp"
#include "base/text/text.hpp"
#include "games/cnc/layout/file_role.hpp"
#include "games/cnc/layout/game_folder.hpp"
#include "games/cnc/layout/known_files.hpp"
#include "games/cnc/layout/rival_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

namespace formats::cnc {
namespace {

constexpr std::string_view how_to_override = "--base, or base in modfile.ini, says otherwise";

struct Candidate {
    IniFilePtr file;
    Role role = Role::unrelated;
    bool is_named = false;
    bool is_given = false;           // not just found in the folders of a mod
    const KnownFile* tool = nullptr; // the other program that its name or folder is known from
};

using Candidates = std::vector<Candidate>;

class Sorter {
public:
    Sorter(IniFiles& store, Reach reach) : store_(store), reach_(reach) {}

    ModLayout sort(std::span<const Input> inputs) {
        const Candidates given = open_inputs(inputs, true);
        add_stated_bases();
        add_bases_among(given);
        for (const Candidate& candidate : given) {
            add_base_nearby(candidate);
        }
        place_all(given);
        settle_pack_engine();
        if (reach_ == Reach::whole_mods) {
            add_overlays_around();
        }
        // A fragment that became a base may have brought in art that was put aside before it.
        std::erase_if(layout_.others, [&](const IniFilePtr& file) { return is_taken(file); });
        for (auto& [file, role] : roles_) {
            layout_.roles.push_back(std::move(role));
        }
        std::ranges::sort(layout_.roles, {}, &FileRole::path);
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

    Candidates open_inputs(std::span<const Input> inputs, bool is_given) {
        Candidates opened(inputs.size());
        std::vector<std::optional<Error>> errors(inputs.size());
        parallel_for(inputs.size(), [&](std::size_t at) {
            try {
                const IniFilePtr file = store_.open(inputs[at].path);
                opened[at] = {file, guess_role(*file), inputs[at].is_named, is_given, nullptr};
                opened[at].tool = tool_of(inputs[at], opened[at].role);
            } catch (const Error& error) {
                errors[at] = error;
            }
        });
        for (std::size_t at = 0; is_given && at < inputs.size(); ++at) {
            const Input& input = inputs[at];
            if (!errors[at]) {
                layout_.inputs.push_back(opened[at].file);
                if (input.is_named) {
                    layout_.named.push_back(opened[at].file);
                }
            } else if (input.is_named || has_game_file_name(input.path)) {
                layout_.unreadable.push_back(*errors[at]);
                layout_.roles.push_back({input.path, "unreadable", errors[at]->message(), ""});
            } else {
                layout_.skipped.push_back({input.path, std::string(unrelated_reason)});
                layout_.roles.push_back({input.path, "unrelated", errors[at]->message(), ""});
            }
        }
        std::erase_if(opened, [](const Candidate& candidate) { return !candidate.file; });
        return opened;
    }

    [[nodiscard]] bool is_taken(const IniFilePtr& file) const {
        return taken_.contains(file.get()) ||
               std::ranges::any_of(members_, [&](const auto& mod) { return mod->roles.contains(file); });
    }

    void note(const IniFilePtr& file, std::string_view role, std::string_view reason,
              const IniFilePtr& base = nullptr) {
        roles_[file.get()] = {file->path(), std::string(role), std::string(reason), base ? base->path() : ""};
    }

    void take(const IniFilePtr& file, std::string_view role, std::string_view reason,
              const IniFilePtr& base) {
        if (!is_taken(file)) {
            taken_.insert(file.get());
            note(file, role, reason, base);
        }
    }

    void take_includes(const IniFilePtr& host, const IniFilePtr& base) {
        for (const IniFilePtr& file : store_.with_includes(folder_of(base->path()), host)) {
            if (file != host) {
                take(file, "include", fmt::format("{} includes it", file_name(host->path())), base);
            }
        }
    }

    void skip(const Candidate& candidate, std::string_view role, const std::string& reason) {
        note(candidate.file, role, reason);
        if (candidate.is_named) {
            layout_.others.push_back(candidate.file);
        } else if (candidate.is_given) {
            layout_.skipped.push_back({candidate.file->path(), reason});
        }
    }

    bool add_mod(const IniFilePtr& base, std::string_view reason) {
        const std::size_t count = layout_.mods.size();
        take(base, "rules", reason, base);
        unless_unreadable([&] {
            const std::shared_ptr<const ModMembers> members = members_of(store_, base);
            layout_.mods.push_back(members->files);
            if (reach_ == Reach::one_file) {
                members_.push_back(members);
                return;
            }
            for (const auto& [file, role] : members->roles) {
                take(file, role.role, role.reason, base);
            }
        });
        return layout_.mods.size() > count;
    }

    void add_base(const PlacedRules& rules, std::string_view reason) {
        if (!is_taken(rules.file) && add_mod(rules.file, reason)) {
            bases_.push_back(rules);
        }
    }

    void add_stated_bases() {
        for (const std::string& path : store_.job().settings.bases) {
            const IniFilePtr file = store_.open(path);
            if (layout_.mods.empty() || guess_role(*file) == Role::rules) {
                add_base(place_rules(store_, file), "it is the stated base");
            } else if (!is_taken(file)) {
                layout_.mods.back().rules.push_back(file);
                take(file, "expansion", "it is a stated base", bases_.back().file);
                take_includes(file, bases_.back().file);
            }
        }
        has_stated_base_ = !bases_.empty();
    }

    void add_bases_among(const Candidates& candidates) {
        std::vector<PlacedRules> all;
        std::unordered_set<IniFilePtr> included;
        for (const Candidate& candidate : candidates) {
            if (candidate.role != Role::rules || is_taken(candidate.file) ||
                included.contains(candidate.file)) {
                continue;
            }
            unless_unreadable([&] {
                all.push_back(place_rules(store_, candidate.file));
                const std::string& path = candidate.file->path();
                if (has_rules_name(path)) {
                    const auto files = store_.with_includes(folder_of(path), candidate.file);
                    included.insert(files.begin() + 1, files.end());
                }
            });
        }
        sort_likeliest_first(all);
        for (const PlacedRules& rules : all) {
            const Candidate& candidate = *std::ranges::find(candidates, rules.file, &Candidate::file);
            if (!included.contains(rules.file) && !is_taken(rules.file) && !set_aside(candidate, rules) &&
                !has_stated_base_) {
                add_base(rules, has_rules_name(rules.real_path) ? "it has the name that the engine loads"
                                                                : "it has all that whole rules have");
            }
        }
    }

    // Rules that belong to a mod that is known already.
    bool set_aside(const Candidate& candidate, const PlacedRules& rules) {
        for (const PlacedRules& base : bases_) {
            if (!candidate.is_named && (is_hidden_by(rules, base) || is_backup_of(rules, base))) {
                set_copy_aside(candidate, rules, base);
                return true;
            }
            if (candidate.is_given && !has_stated_base_ && is_excerpt_of(rules, base)) {
                layout_.unincluded.push_back({rules.file, base.file});
                return true;
            }
        }
        return false;
    }

    void set_copy_aside(const Candidate& candidate, const PlacedRules& spare, const PlacedRules& base) {
        const std::string reason = "a spare copy of " + base.file->path();
        if (candidate.is_given && !has_stated_base_) {
            store_.job().notices.add(fmt::format("{} is taken for {} and left out; {}", spare.file->path(),
                                                 reason, how_to_override));
        }
        copies_[spare.file.get()] = reason;
        if (spare.real_game_folder != base.real_game_folder &&
            is_called_like_copy(spare.real_game_folder.substr(base.real_game_folder.size()))) {
            backup_folders_.push_back(spare.real_game_folder);
        }
        try {
            for (const IniFilePtr& file : all_files(store_, files_around(store_, spare.file))) {
                copies_.try_emplace(file.get(), "it goes with " + reason);
            }
        } catch (const Error&) {
            return; // What is broken there is no part of the mod.
        }
    }

    // Empty for a file that is in use.
    [[nodiscard]] std::string why_spare(const IniFile& file) const {
        if (const auto copy = copies_.find(&file); copy != copies_.end()) {
            return copy->second;
        }
        const auto holds_it = [&](const std::string& folder) { return is_inside(file.path(), folder); };
        return std::ranges::any_of(backup_folders_, holds_it) ? "it is in a folder of spare copies" : "";
    }

    // Files beside a named one are its context; an overlay's base may be a little farther off.
    void add_base_nearby(const Candidate& candidate) {
        const bool is_overlay = candidate.role == Role::fragment || candidate.role == Role::map;
        if (has_stated_base_ || candidate.role == Role::companion || is_taken(candidate.file) ||
            (!candidate.is_named && (!is_overlay || candidate.tool != nullptr))) {
            return;
        }
        const std::string_view own = folder_of(candidate.file->path());
        if (!searched_from_.emplace(std::string(own), is_overlay).second ||
            (!candidate.is_named && !why_spare(*candidate.file).empty())) {
            return;
        }
        unless_unreadable([&] {
            for (const std::string& folder :
                 is_overlay ? folders_above(own) : std::vector{std::string(own)}) {
                if (add_base_in(folder, candidate)) {
                    return;
                }
            }
            for (const KnownFile* row : known_files("rules")) {
                const IniFilePtr file =
                    is_overlay && bases_.empty() ? store_.find_installed(own, row->names.front()) : nullptr;
                if (file) {
                    games_rules_ = file;
                    add_base(place_rules(store_, file), "it is the game's, and the mod has none");
                }
            }
        });
    }

    bool add_base_in(const std::string& inside, const Candidate& candidate) {
        const std::string folder = game_folder(store_.job().project, inside);
        if (std::ranges::count(bases_, real_folder(folder), &PlacedRules::real_game_folder) > 0) {
            return true;
        }
        // Named art goes with the rules beside it, even where those are not the ones in use.
        const std::string& first = candidate.role == Role::art ? inside : folder;
        const IniFilePtr file = *store_.model<IniFilePtr>(fmt::format("rules\n{}\n{}", first, folder),
                                                          [&] { return find_rules(store_, first, folder); });
        if (file) {
            add_base(place_rules(store_, file), "it is the nearest to the files that were given");
        }
        return file != nullptr;
    }

    void place_all(const Candidates& candidates) {
        // A file that an overlay includes is checked with that overlay.
        for (const Candidate& candidate : candidates) {
            if (candidate.role != Role::unrelated && candidate.tool == nullptr && !is_taken(candidate.file) &&
                why_spare(*candidate.file).empty()) {
                const PlacedRules* base = nearest_rules(bases_, *candidate.file).best;
                unless_unreadable(
                    [&] { take_includes(candidate.file, base != nullptr ? base->file : candidate.file); });
            }
        }
        for (const Candidate& candidate : candidates) {
            if (!is_taken(candidate.file) && !place_outside_mods(candidate)) {
                place(candidate);
            }
        }
    }

    bool place_outside_mods(const Candidate& candidate) {
        const IniFilePtr& file = candidate.file;
        if (const std::string reason = candidate.is_named ? "" : why_spare(*file); !reason.empty()) {
            skip(candidate, "copy", reason);
        } else if (candidate.tool != nullptr && !is_beside_rules_in_tool_folder(candidate)) {
            skip(candidate, candidate.tool->role, std::string(candidate.tool->description));
        } else if (std::ranges::count(layout_.unincluded, file, &UnincludedFile::file) > 0) {
            note(file, "unincluded", "it is written for an include list, but none names it");
            layout_.others.push_back(file);
        } else {
            return false;
        }
        return true;
    }

    // A mod may itself be kept in a folder called `resources`.
    [[nodiscard]] bool is_beside_rules_in_tool_folder(const Candidate& candidate) const {
        const PlacedRules* base = nearest_rules(bases_, *candidate.file).best;
        return base != nullptr && known_file(candidate.tool->role, candidate.file->path()) == nullptr &&
               is_inside(candidate.file->path(), base->real_game_folder) &&
               known_folder(candidate.tool->role,
                            relative_path(candidate.file->path(), base->real_game_folder)) == nullptr;
    }

    void place(const Candidate& candidate) {
        const IniFilePtr& file = candidate.file;
        const auto [base, rival] = nearest_rules(bases_, *file);
        Role role = candidate.role;
        if (role == Role::unrelated && base != nullptr && changes_types_of(*file, *base->file)) {
            role = Role::fragment;
        } else if (role == Role::fragment && base == nullptr && file->document().blocks().empty() &&
                   !candidate.is_named) {
            role = Role::unrelated;
        }
        const auto [name, reason] = describe_role(*file, role);
        if (role == Role::unrelated) {
            skip(candidate, name, reason);
            return;
        }
        note(file, name, reason, base != nullptr ? base->file : nullptr);
        if (role == Role::art || role == Role::companion) {
            if (candidate.is_given) {
                layout_.others.push_back(file);
            }
        } else if (base != nullptr) {
            add_overlay(file, *base, rival);
        } else {
            add_without_base(candidate);
        }
    }

    void add_overlay(const IniFilePtr& file, const PlacedRules& base, const PlacedRules* rival) {
        const auto is_its = [&](const ModFiles& mod) { return mod.rules.front() == base.file; };
        std::ranges::find_if(layout_.mods, is_its)->overlays.push_back(file);
        if (rival != nullptr) {
            store_.job().notices.add(
                fmt::format("some maps or modes are as near to {} as to {}, and go on the first; {}",
                            base.file->path(), rival->file->path(), how_to_override));
        }
    }

    void add_without_base(const Candidate& candidate) {
        const IniFilePtr& file = candidate.file;
        const bool is_scenario = candidate.role == Role::map || is_client_option(file->path());
        has_pack_ = has_pack_ || is_scenario;
        if (is_scenario || !has_registry(*file)) {
            roles_[file.get()].mod = file->path();
            layout_.mods.push_back(on_its_own(file));
        } else {
            add_mod(file, "it lists types, and no whole rules are near");
        }
    }

    void settle_pack_engine() {
        const std::span<ModFiles> pack = std::span(layout_.mods).subspan(bases_.size());
        if (!has_pack_ || pack.size() < 2 || parse_engine(store_.job().settings.engine)) {
            return;
        }
        std::vector<EngineChoice> choices(pack.size());
        parallel_for(pack.size(), [&](std::size_t at) {
            try {
                choices[at] = engine_of(store_, pack[at]);
                choices[at].reason =
                    fmt::format("as for {}: {}", pack[at].rules.front()->path(), choices[at].reason);
            } catch (const Error&) {
                choices[at].is_guess = true; // It fails again, and is reported, when it is loaded.
            }
        });
        const std::vector<EngineChoice> settled = engines_of_pack(choices);
        for (std::size_t at = 0; at < pack.size(); ++at) {
            pack[at].pack_engine = settled[at];
            const IniFilePtr& file = pack[at].rules.front();
            if (!pack[at].lacks_base && !is_called_like_rules(file->path())) {
                note(file, "overlay", "it lists types, among maps or options that have no rules", file);
            }
        }
    }

    // The files that were not given are sorted in the same way, but only their overlays are kept.
    void add_overlays_around() {
        const std::size_t mod_count = layout_.mods.size();
        const std::vector<Error> unreadable = layout_.unreadable;
        std::vector<Input> inputs;
        for (const PlacedRules& base : bases_) {
            if (has_rules_name(base.real_path) && base.file != games_rules_) {
                std::ranges::move(ini_files_below(store_, base.game_folder), std::back_inserter(inputs));
            }
        }
        std::unordered_set<IniFilePtr> seen(layout_.inputs.begin(), layout_.inputs.end());
        Candidates found = open_inputs(inputs, false);
        std::erase_if(found, [&](const Candidate& candidate) { return !seen.insert(candidate.file).second; });
        add_bases_among(found);
        place_all(found);
        layout_.mods.resize(mod_count);
        layout_.unreadable = unreadable;
    }

    IniFiles& store_;
    Reach reach_;
    ModLayout layout_;
    std::vector<PlacedRules> bases_;                         // of the mods that overlays can go on
    std::unordered_set<const IniFile*> taken_;               // by a mod, as rules, art or an include
    std::vector<std::shared_ptr<const ModMembers>> members_; // taken too, for Reach::one_file
    std::map<const IniFile*, FileRole> roles_;
    std::map<const IniFile*, std::string> copies_; // each with the reason
    std::vector<std::string> backup_folders_;
    std::set<std::pair<std::string, bool>> searched_from_;
    IniFilePtr games_rules_; // the base, when it comes from the game's folder
    bool has_stated_base_ = false;
    bool has_pack_ = false;
};

} // namespace

ModLayout find_mods(IniFiles& store, std::span<const Input> inputs, Reach reach) {
    return Sorter(store, reach).sort(inputs);
}

} // namespace formats::cnc
