#pragma once

#include "base/text/text.hpp"

#include <formats/finding.hpp>
#include <formats/refs.hpp>

#include <cstdint>
#include <deque>
#include <limits>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

// What refers to what in one mod. Each game has one producer. Unresolved-name checks, `refs`, rename, delete
// and the link graph read the result.
namespace formats {

class IndexedFile;

/// Where a name stands. It is cheap: lines and record keys are worked out only when they are shown.
struct Site {
    const IndexedFile* file = nullptr;
    std::uint32_t offset = 0; ///< Of the name, in the bytes that the producer read.
    std::uint32_t length = 0;
    std::uint32_t owner = 0; ///< The producer's own number for the line, VOB or entity.
    std::string_view field;  ///< Bytes of the file; empty where there is none.

    [[nodiscard]] Place place() const;
    [[nodiscard]] std::string record() const;
};

/// A file that sites are in. It keeps alive the bytes that the index points to.
class IndexedFile {
public:
    virtual ~IndexedFile() = default;

    [[nodiscard]] virtual Place place(const Site& site) const = 0;
    /// The key of the record that holds the site; empty when none does.
    [[nodiscard]] virtual std::string record(const Site& site) const = 0;
    /// Bytes of this file as UTF-8.
    [[nodiscard]] virtual std::string unicode(std::string_view bytes) const = 0;
};

using SymbolId = std::uint32_t;
inline constexpr SymbolId no_symbol = std::numeric_limits<SymbolId>::max();

/// Something with a name: a weapon, an art section, a VOB, a waypoint, a script function, a file.
struct Symbol {
    std::string_view kind; ///< As `--kind` takes it: `WeaponType`, `waypoint`, `file`.
    std::string_view name; ///< Bytes of the file that first has it.
    /// Empty for a name that is used but that nothing defines.
    std::vector<Site> definitions;
    std::vector<std::uint32_t> references; ///< Positions in `ReferenceIndex::references`.
    /// The game uses it though nothing names it, so it is where `unused` starts from.
    bool is_root = false;
};

struct Reference {
    using Use = ReferenceUse;

    Site site;
    SymbolId from = no_symbol; ///< What uses it; none for a global section, a map or a script, always in use.
    SymbolId to = no_symbol;
    Use use = Use::names;
};

class ReferenceIndex {
public:
    /// The symbol of this kind and name, in any letter case, which is added if it is new.
    SymbolId intern(std::string_view kind, std::string_view name);
    /// A new symbol, for an engine that tells apart names that differ in case. `find` gives the first.
    SymbolId add_symbol(std::string_view kind, std::string_view name);
    SymbolId define(SymbolId symbol, const Site& site);
    void add_root(SymbolId symbol) { symbols_[symbol].is_root = true; }
    void add(const Reference& reference);
    /// These last as long as the index.
    const IndexedFile* keep(std::shared_ptr<const IndexedFile> file);
    std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }

    [[nodiscard]] const std::vector<Symbol>& symbols() const { return symbols_; }
    [[nodiscard]] const std::vector<Reference>& references() const { return references_; }
    /// In any letter case; `no_symbol` when there is none.
    [[nodiscard]] SymbolId find(std::string_view kind, std::string_view name) const;
    /// In UTF-8.
    [[nodiscard]] std::string name_of(SymbolId symbol) const;
    /// The symbols that are used but not defined.
    [[nodiscard]] std::vector<SymbolId> unresolved() const;
    /// The defined symbols that no chain of references reaches from a root.
    [[nodiscard]] std::vector<SymbolId> unused() const;

    /// Why `unused` may be wrong for this mod, such as files that were not at hand.
    std::vector<std::string> caveats;

private:
    using Names = std::unordered_map<std::string_view, SymbolId, AnyCase, AnyCase>;

    std::vector<Symbol> symbols_;
    std::vector<Reference> references_;
    std::map<std::string_view, Names> by_kind_;
    std::vector<std::shared_ptr<const IndexedFile>> files_;
    std::deque<std::string> texts_;
};

} // namespace formats
