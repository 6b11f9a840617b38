#pragma once

#include "base/text/text.hpp"
#include "games/cnc/ini/database.hpp"
#include "games/cnc/rules/key_table.hpp"

#include <array>

namespace formats::cnc {

/// What the engine keeps of an ID or an image name.
inline constexpr std::size_t max_id_length = 24;

/// An object that the engine has made: a building, a weapon, an animation...
struct Type {
    Kind kind = Kind::abstract;
    /// The first spelling that the engine met. Only a section spelled just so is read.
    std::string_view id;
    /// The registry line or the reference that made it.
    const Assignment* origin = nullptr;
    bool is_registered = false;
    /// A type that is made after its kind's turn in a layer is not read from that layer.
    std::size_t first_layer = 0;
};

/// The engine reading one section, for a type or as a global section.
struct SectionRead {
    const Section* section = nullptr;
    const Type* type = nullptr; ///< Null for a global section or an infantry sequence.
    KeyScope scope;
    KeyFile file = KeyFile::rules;
};

/// One assignment of a visited section.
struct KeyRead {
    const SectionRead* visit = nullptr;
    const Assignment* assignment = nullptr;
    const KeyDefinition* key = nullptr; ///< Null when the engine does not ask for it on this visit.
};

/// The types of one kind.
struct TypeList {
    std::vector<const Type*> in_order;
    std::unordered_map<std::string_view, const Type*, AnyCase, AnyCase> by_id;
};

/// One pass of the engine over one rules file and its includes. Layers are not merged as text:
/// each changes the types that are there already.
struct Layer {
    DatabasePtr rules;
    std::deque<Type> types; ///< The new ones.
    std::array<TypeList, kind_count> types_by_kind;
    std::deque<SectionRead> sections_read; ///< In the engine's order, with the art that the layer brings in.
    std::vector<KeyRead> keys_read;
};

class Mod;

/// Reads `rules` as the next layer of `mod`.
std::shared_ptr<const Layer> read_layer(const Mod& mod, DatabasePtr rules);

/// The items of a value as the engine sees them: cut to length, and split if the key is a list.
std::vector<std::string_view> items_of(const KeyDefinition& key, std::string_view value);
/// Whether `A, B` is as good as `A,B`.
bool trims_items(const KeyDefinition& key);

} // namespace formats::cnc
