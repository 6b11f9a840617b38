#pragma once

#include "games/cnc/layout/layout_draft.hpp"
#include "games/cnc/layout/rival_rules.hpp"

#include <map>
#include <set>

namespace formats::cnc {

/// Chooses the rules files that mods stand on, and sets their spare copies aside.
class BaseFinder {
public:
    BaseFinder(IniFiles& store, LayoutDraft& draft) : store_(store), draft_(draft) {}

    void add_stated_bases();
    void add_bases_among(const Candidates& candidates);
    /// Files beside a named one are its context; an overlay's base may be a little farther off.
    void add_base_nearby(const Candidate& candidate);

    /// Of the mods that overlays can go on.
    [[nodiscard]] const std::vector<PlacedRules>& bases() const { return bases_; }
    /// The base, when it comes from the game's folder.
    [[nodiscard]] const IniFilePtr& games_rules() const { return games_rules_; }
    /// Empty for a file that is in use.
    [[nodiscard]] std::string why_spare(const IniFile& file) const;

private:
    void add_base(const PlacedRules& rules, std::string_view reason);
    bool add_base_in(const std::string& inside, const Candidate& candidate);
    bool set_aside(const Candidate& candidate, const PlacedRules& rules);
    void set_copy_aside(const Candidate& candidate, const PlacedRules& spare, const PlacedRules& base);

    IniFiles& store_;
    LayoutDraft& draft_;
    std::vector<PlacedRules> bases_;
    std::map<const IniFile*, std::string> copies_; // each with the reason
    std::vector<std::string> backup_folders_;
    std::set<std::pair<std::string, bool>> searched_from_;
    IniFilePtr games_rules_;
    bool has_stated_base_ = false;
};

} // namespace formats::cnc
