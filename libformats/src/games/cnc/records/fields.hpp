#pragma once

#include "games/cnc/rules/mod.hpp"
#include "workspace/records.hpp"

// INI text as the typed values of the record view.
namespace formats::cnc {

/// `key` may be null, for a key that no table has.
FieldType field_type_of(const Mod& mod, const KeyDefinition* key);

/// What the engine makes of the text, uncut; the text itself where it makes nothing of it.
Value typed_value(const Mod& mod, const KeyDefinition* key, const std::string& text);

/// "int", "list of WeaponType"...
std::string type_in_words(const KeyDefinition* key);

/// The armour classes of the engine and of the mod, in the order of `Verses`.
std::vector<std::string_view> armor_names(const Mod& mod);

} // namespace formats::cnc
