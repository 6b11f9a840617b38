#pragma once

#include "games/cnc/edits/session.hpp"

// From typed values back to INI text, which here is still UTF-8.
namespace formats::cnc {

/// The text for a change. It is the change's own spelling if the engine reads that as the value,
/// and else follows `old`: a percentage stays one, and so do the items that did not change.
std::string spell_value(const Mod& mod, const KeyDefinition* key, const SetField& change,
                        std::string_view old);

enum class IniPart : std::uint8_t { name, key, value };

/// Why the text would not be read back as it was written; empty when it would.
std::string why_unwritable(IniPart part, std::string_view text);
/// These fail for such text.
void require_value(const EditSession& session, std::size_t record, std::string_view text);
void require_key(const EditSession& session, std::size_t record, std::string_view text);
void require_section_name(const EditSession& session, std::size_t record, std::string_view text);

} // namespace formats::cnc
