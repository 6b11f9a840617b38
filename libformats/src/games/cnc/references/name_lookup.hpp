#pragma once

#include "base/text/text.hpp"
#include "games/cnc/rules/mod.hpp"

#include <optional>
#include <string_view>
#include <unordered_set>

namespace formats::cnc {

/// What a name in a value stands for.
struct Target {
    Kind kind = Kind::abstract; ///< That the key takes.
    const Type* type = nullptr; ///< Null when there is none, and for an art section.
    bool is_found = false;      ///< The engine has what the key needs by the time that it reads the line.
};

/// `Image` and `Sequence`, whose value is an art section.
bool names_art(const KeyDefinition& key);
/// The kind of type that a key looks up or makes; none for any other key.
std::optional<Kind> kind_named_by(const KeyDefinition& key);

/// The one rule for whether a name exists. It lives no longer than the mod.
class NameLookup {
public:
    using Names = std::unordered_set<std::string_view, AnyCase, AnyCase>;

    explicit NameLookup(const Mod& mod);

    /// One item of a line that is read in the layer of that number. None when the key takes no name, or the
    /// item is a word such as `none` or `POWER`.
    [[nodiscard]] std::optional<Target> find(const KeyDefinition& key, std::string_view name,
                                             std::size_t layer) const;
    /// The engine's own, such as POWER, and those that the mod declares.
    [[nodiscard]] const Names& prerequisite_groups() const { return groups_; }

private:
    void add_groups(const Database& rules);
    [[nodiscard]] bool can_be_made(Kind kind, const Type* type, std::string_view name) const;
    [[nodiscard]] bool is_made_after(const Type& type, std::size_t layer) const;

    const Mod& mod_;
    Names groups_;
    Names house_names_;
};

/// Whether `Image=` with this value asks for no art.
bool is_no_image(std::string_view name);

} // namespace formats::cnc
