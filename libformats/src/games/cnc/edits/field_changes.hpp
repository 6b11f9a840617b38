#pragma once

#include "games/cnc/edits/session.hpp"
#include "games/cnc/references/name_lookup.hpp"

// Changes of fields in the mod scope: each goes to the line that makes it take effect.
namespace formats::cnc {

/// Where the engine looks for one field of one record.
struct Slot {
    std::size_t record = 0;
    std::string name; ///< Of the key, as UTF-8.
    const KeyDefinition* key = nullptr;
    KeyFile side = KeyFile::rules;
    std::string_view section;
    const Assignment* line = nullptr; ///< That supplies the value; null when the default holds.
};

struct PlannedValue {
    Slot slot;
    std::string text;
    std::size_t order = 0; ///< Among the changes of a batch.
};

Slot find_slot(const IniRecords& view, std::size_t record, std::string_view field);

/// Whether the view of the rules below makes this change, so that it is made once.
bool is_left_to_base(const EditSession& session, const Slot& slot);

/// Spells the text for the claim's slot. Fails or warns of all that does not depend on other records.
void plan_value(EditSession& session, const NameLookup& lookup, const SetField& change, PlannedValue& claim);

/// They come together because one line may give many records their value.
void set_fields(EditSession& session, const std::vector<const SetField*>& changes);

void unset_field(EditSession& session, const UnsetField& change);

/// Where a new key of the section goes: the first of the session's files that has it, or for a key
/// that later layers would reset, the last. Null for art when the mod has none.
const IniFile* home_of(const EditSession& session, const RecordSection& subject, std::string_view section,
                       KeyFile side, const KeyDefinition* key);

} // namespace formats::cnc
