#pragma once

#include "games/cnc/layout/file_role.hpp"
#include "games/cnc/layout/known_files.hpp"
#include "games/cnc/layout/mod_layout.hpp"

#include <map>
#include <span>
#include <unordered_set>

namespace formats::cnc {

inline constexpr std::string_view how_to_override = "--base, or base in modfile.ini, says otherwise";

struct Candidate {
    IniFilePtr file;
    Role role = Role::unrelated;
    bool is_named = false;
    bool is_given = false;           // not just found in the folders of a mod
    const KnownFile* tool = nullptr; // the other program that its name or folder is known from
};

using Candidates = std::vector<Candidate>;

/// A `ModLayout` while it is worked out: which files a mod has taken, and each file's role so far.
class LayoutDraft {
public:
    LayoutDraft(IniFiles& store, Reach reach) : store_(store), reach_(reach) {}

    [[nodiscard]] Reach reach() const { return reach_; }

    /// A file that cannot be read takes its mod with it, since all else would be guesswork.
    template <class Action> void unless_unreadable(const Action& action) {
        try {
            action();
        } catch (const Error& error) {
            layout.unreadable.push_back(error);
        }
    }

    Candidates open_inputs(std::span<const Input> inputs, bool is_given);
    [[nodiscard]] bool is_taken(const IniFilePtr& file) const;
    void note(const IniFilePtr& file, std::string_view role, std::string_view reason,
              const IniFilePtr& base = nullptr);
    void take(const IniFilePtr& file, std::string_view role, std::string_view reason, const IniFilePtr& base);
    void take_includes(const IniFilePtr& host, const IniFilePtr& base);
    void skip(const Candidate& candidate, std::string_view role, const std::string& reason);
    /// False when one of its files cannot be read.
    bool add_mod(const IniFilePtr& base, std::string_view reason);
    ModLayout finish();

    ModLayout layout;

private:
    IniFiles& store_;
    Reach reach_;
    std::unordered_set<const IniFile*> taken_;               // by a mod, as rules, art or an include
    std::vector<std::shared_ptr<const ModMembers>> members_; // taken too, for Reach::one_file
    std::map<const IniFile*, FileRole> roles_;
};

} // namespace formats::cnc
