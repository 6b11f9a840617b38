#pragma once

#include "workspace/folder_layout.hpp"

namespace formats {

class Workspace;

struct FolderSummary {
    FolderLayout layout;                  ///< Its files are sorted by path.
    std::vector<std::string> other_files; ///< Loose files of no format that has an entry in the registry.
};

/// What `validate` and the other verbs take the files of a folder for.
FolderSummary dump_folder(Workspace& workspace, const std::string& folder);

} // namespace formats
