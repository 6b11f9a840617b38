#pragma once

#include "workspace/references.hpp"
#include "workspace/workspace.hpp"

#include <formats/finding.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace formats {

struct RefsRequest {
    enum class Question : std::uint8_t {
        used_by, ///< The selected symbols, with every use of them.
        uses,    ///< What those use, with only their uses of it.
        unused,  ///< Those of them that nothing reaches.
    };

    std::vector<std::string> paths;
    std::vector<std::string> ids;   ///< Globs; none for all.
    std::vector<std::string> kinds; ///< The same. `weapon` will do for `WeaponType`.
    Question question = Question::used_by;
    int depth = 1; ///< For `uses`: how many names to follow. What is implied or inherited is no step.
};

/// A definition or a use.
struct Mention {
    Place place;
    std::string record;
    std::string field;
    Reference::Use use = Reference::Use::names;
    std::string user; ///< The symbol that it belongs to, if any.
    std::string user_kind;
};

struct SymbolUses {
    std::string id;
    std::string kind;
    std::vector<Mention> definitions;
    std::vector<Mention> references;
};

struct RefsResult {
    std::vector<SymbolUses> symbols; ///< By kind and id.
};

RefsResult refs(Workspace& workspace, const RefsRequest& request);

} // namespace formats
