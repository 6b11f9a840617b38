#pragma once

#include "games/cnc/edits/session.hpp"

namespace formats::cnc {

/// A place where a type's ID is written, other than in the header of its own section.
struct Mention {
    enum class Use : std::uint8_t {
        registration,
        reference,
        unclear, ///< The word is there, but no table says what it means.
    };

    Use use = Use::reference;
    const Type* type = nullptr;
    const IniFile* file = nullptr;
    KeyFile side = KeyFile::rules;
    std::string_view section;
    const ini::Entry* entry = nullptr; ///< Null in a header.
    ini::Range name;
    std::size_t length = 0; ///< What the engine keeps of the whole value; 0 for all of it.
};

/// In the session's rules, art, overlays, maps and AI files.
std::vector<Mention> find_mentions(EditSession& session, const std::vector<const Type*>& types);

/// The files of the overlays, less those that the session's layers include too.
std::vector<IniFilePtr> overlay_files(EditSession& session);

} // namespace formats::cnc
