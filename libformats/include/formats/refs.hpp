#pragma once

#include <formats/finding.hpp>
#include <formats/project.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace formats {

/// How a place refers to a symbol.
enum class ReferenceUse : std::uint8_t {
    names,       ///< It spells the name.
    registers,   ///< A list makes it exist, which is not yet a use.
    inherits,    ///< It takes its values.
    creates,     ///< The engine makes it on meeting the name.
    implies,     ///< The name follows from the one at the place, as SCOUTTUR.VXL does from SCOUT.
    by_position, ///< The place has its number.
    unclear,     ///< The text is the name, but we cannot tell that it is meant: a rename only warns.
};

/// "names", "by-position" and so on.
std::string_view to_string(ReferenceUse use);

/// A question about symbols, which are things with names: weapons, art sections, VOBs, waypoints, files.
struct RefsRequest {
    enum class Question : std::uint8_t {
        used_by, ///< The selected symbols, with every use of them.
        uses,    ///< What those use, with only their uses of it.
        unused,  ///< Those of them that nothing reaches.
    };
    static constexpr int max_depth = 1000;

    std::vector<std::string> paths;
    std::vector<std::string> ids;   ///< Globs; none for all.
    std::vector<std::string> kinds; ///< The same. `weapon` will do for `WeaponType`.
    Question question = Question::used_by;
    /// For `uses`: how many names to follow, from 1. What is implied or inherited is no step.
    int depth = 1;
};

/// A definition or a use.
struct Mention {
    Place place;
    std::string record; ///< The key of the record that it stands in, if any.
    std::string field;  ///< The field that it stands in, if any.
    ReferenceUse use = ReferenceUse::names;
    std::string user; ///< The symbol that it belongs to, if any.
    std::string user_kind;
};

/// One symbol, and where it is mentioned.
struct SymbolUses {
    std::string id;
    std::string kind;
    std::vector<Mention> definitions; ///< Empty for a name that is used but not defined.
    std::vector<Mention> references;  ///< By file and place.
};

/// The answer to a question.
struct RefsResult {
    std::vector<SymbolUses> symbols; ///< By kind and id.
};

/// Tells where names are defined and used. Throws an Error for an id or kind that nothing has.
RefsResult refs(Project& project, const RefsRequest& request);

} // namespace formats
