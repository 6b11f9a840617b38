#include "games/cnc/layout/mod_layout.hpp"

#include "base/io/files.hpp"
#include "base/io/paths.hpp"
#include "base/parallel.hpp"
#include "base/text/text.hpp"
#include "games/cnc/layout/base_finder.hpp"
#include "games/cnc/layout/file_role.hpp"
#include "games/cnc/layout/game_folder.hpp"
#include "games/cnc/layout/known_files.hpp"
#include "games/cnc/layout/layout_draft.hpp"
#include "games/cnc/layout/rival_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace formats::cnc {
namespace {

/// Puts each file that is no base on the base that it belongs to, or outside all mods.
class Sorter {
public:
    Sorter(IniFiles& store, Reach reach) : store_(store), draft_(store, reach), finder_(store, draft_) {}

    ModLayout sort(std::span<const Input> inputs) {
        const Candidates given = draft_.open_inputs(inputs, true);
        finder_.add_stated_bases();
        finder_.add_bases_among(given);
        for (const Candidate& candidate : given) {
            finder_.add_base_nearby(candidate);
        }
        place_all(given);
        settle_pack_engine();
        if (draft_.reach() == Reach::whole_mods) {
            add_overlays_around();
        }
        return draft_.finish();
    }

private:
    void place_all(const Candidates& candidates) {
        // A file that an overlay includes is checked with that overlay.
        for (const Candidate& candidate : candidates) {
            if (candidate.role != Role::unrelated && candidate.tool == nullptr &&
                !draft_.is_taken(candidate.file) && finder_.why_spare(*candidate.file).empty()) {
                const PlacedRules* base = nearest_rules(finder_.bases(), *candidate.file).best;
                draft_.unless_unreadable([&] {
                    draft_.take_includes(candidate.file, base != nullptr ? base->file : candidate.file);
                });
            }
        }
        for (const Candidate& candidate : candidates) {
            if (!draft_.is_taken(candidate.file) && !place_outside_mods(candidate)) {
                place(candidate);
            }
        }
    }

    bool place_outside_mods(const Candidate& candidate) {
        const IniFilePtr& file = candidate.file;
        if (const std::string reason = candidate.is_named ? "" : finder_.why_spare(*file); !reason.empty()) {
            draft_.skip(candidate, "copy", reason);
        } else if (candidate.tool != nullptr && !is_beside_rules_in_tool_folder(candidate)) {
            draft_.skip(candidate, candidate.tool->role, std::string(candidate.tool->description));
        } else if (std::ranges::count(draft_.layout.unincluded, file, &UnincludedFile::file) > 0) {
            draft_.note(file, "unincluded", "it is written for an include list, but none names it");
            draft_.layout.others.push_back(file);
        } else {
            return false;
        }
        return true;
    }

    // A mod may itself be kept in a folder called `resources`.
    [[nodiscard]] bool is_beside_rules_in_tool_folder(const Candidate& candidate) const {
        const PlacedRules* base = nearest_rules(finder_.bases(), *candidate.file).best;
        return base != nullptr && known_file(candidate.tool->role, candidate.file->path()) == nullptr &&
               is_inside(candidate.file->path(), base->real_game_folder) &&
               known_folder(candidate.tool->role,
                            relative_path(candidate.file->path(), base->real_game_folder)) == nullptr;
    }

    void place(const Candidate& candidate) {
        const IniFilePtr& file = candidate.file;
        const auto [base, rival] = nearest_rules(finder_.bases(), *file);
        Role role = candidate.role;
        if (role == Role::unrelated && base != nullptr && changes_types_of(*file, *base->file)) {
            role = Role::fragment;
        } else if (role == Role::fragment && base == nullptr && file->document().blocks().empty() &&
                   !candidate.is_named) {
            role = Role::unrelated;
        }
        const auto [name, reason] = describe_role(*file, role);
        if (role == Role::unrelated) {
            draft_.skip(candidate, name, reason);
            return;
        }
        draft_.note(file, name, reason, base != nullptr ? base->file : nullptr);
        if (role == Role::art || role == Role::companion) {
            if (candidate.is_given) {
                draft_.layout.others.push_back(file);
            }
        } else if (base != nullptr) {
            add_overlay(file, *base, rival);
        } else {
            add_without_base(candidate, role);
        }
    }

    void add_overlay(const IniFilePtr& file, const PlacedRules& base, const PlacedRules* rival) {
        const auto is_its = [&](const ModFiles& mod) { return mod.rules.front() == base.file; };
        std::ranges::find_if(draft_.layout.mods, is_its)->overlays.push_back(file);
        if (rival != nullptr) {
            store_.job().notices.add(
                fmt::format("some maps or modes are as near to {} as to {}, and go on the first; {}",
                            base.file->path(), rival->file->path(), how_to_override));
        }
    }

    void add_without_base(const Candidate& candidate, Role role) {
        const IniFilePtr& file = candidate.file;
        const bool is_scenario = candidate.role == Role::map || is_client_option(file->path());
        has_pack_ = has_pack_ || is_scenario;
        if (is_scenario || !has_registry(*file)) {
            const auto [name, reason] = describe_role(*file, role);
            draft_.note(file, name, reason, file);
            draft_.layout.mods.push_back(on_its_own(file));
        } else {
            draft_.add_mod(file, "it lists types, and no whole rules are near");
        }
    }

    void settle_pack_engine() {
        const std::span<ModFiles> pack = std::span(draft_.layout.mods).subspan(finder_.bases().size());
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
                draft_.note(file, "overlay", "it lists types, among maps or options that have no rules",
                            file);
            }
        }
    }

    // The files that were not given are sorted in the same way, but only their overlays are kept.
    void add_overlays_around() {
        const std::size_t mod_count = draft_.layout.mods.size();
        const std::vector<Error> unreadable = draft_.layout.unreadable;
        std::vector<Input> inputs;
        for (const PlacedRules& base : finder_.bases()) {
            if (has_rules_name(base.real_path) && base.file != finder_.games_rules()) {
                std::ranges::move(ini_files_below(store_, base.game_folder), std::back_inserter(inputs));
            }
        }
        std::unordered_set<IniFilePtr> seen(draft_.layout.inputs.begin(), draft_.layout.inputs.end());
        Candidates found = draft_.open_inputs(inputs, false);
        std::erase_if(found, [&](const Candidate& candidate) { return !seen.insert(candidate.file).second; });
        finder_.add_bases_among(found);
        place_all(found);
        draft_.layout.mods.resize(mod_count);
        draft_.layout.unreadable = unreadable;
    }

    IniFiles& store_;
    LayoutDraft draft_;
    BaseFinder finder_;
    bool has_pack_ = false;
};

} // namespace

ModLayout find_mods(IniFiles& store, std::span<const Input> inputs, Reach reach) {
    return Sorter(store, reach).sort(inputs);
}

} // namespace formats::cnc
