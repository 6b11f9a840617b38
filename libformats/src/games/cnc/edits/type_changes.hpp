#pragma once

#include "games/cnc/edits/lists.hpp"

// Changes of whole records in the mod scope, with all that follows from them. Each kind comes as one
// batch, so that the files are searched once.
namespace formats::cnc {

void rename_records(EditSession& session, const std::vector<const RenameRecord*>& changes);
void copy_records(EditSession& session, ListKeys& keys, const std::vector<const CopyRecord*>& changes);
void delete_records(EditSession& session, const std::vector<const DeleteRecord*>& changes);

} // namespace formats::cnc
