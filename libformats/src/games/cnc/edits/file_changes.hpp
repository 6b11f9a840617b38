#pragma once

#include "games/cnc/edits/session.hpp"

// Changes in the files scope: each does just what it says, to the one file.
namespace formats::cnc {

void change_file(EditSession& session, const SetField& change);
void change_file(EditSession& session, const UnsetField& change);
void change_file(EditSession& session, const RenameRecord& change);
void change_file(EditSession& session, const CopyRecord& change);
void change_file(EditSession& session, const DeleteRecord& change);
void adopt_sections(EditSession& session, const std::vector<const AdoptRecord*>& changes);

/// Puts a copy of each block of the section right after the last one, under another name.
void copy_section(FileEditor& editor, std::string_view section, const std::string& name);

} // namespace formats::cnc
