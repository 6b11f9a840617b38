#pragma once

#include "games/cnc/edits/session.hpp"

// Changes of fields in the mod scope: each goes to the line that makes it take effect.
namespace formats::cnc {

/// They come together because one line may give many records their value.
void set_fields(EditSession& session, const std::vector<const SetField*>& changes);

void unset_field(EditSession& session, const UnsetField& change);

/// Where a new key of the section goes: the first of the session's files that has it, or for a key
/// that later layers would reset, the last. Null for art when the mod has none.
const IniFile* home_of(const EditSession& session, const RecordSection& subject, std::string_view section,
                       KeyFile side, const KeyDefinition* key);

} // namespace formats::cnc
