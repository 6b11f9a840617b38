#pragma once

#include "workspace/format.hpp"

#include <string>
#include <vector>

namespace formats {

/// The files that paths, folders and wildcards stand for, in the order given and each once. A file
/// of no known format has a null `format`. Throws an Error for a path that names nothing.
/// What cannot be read is left out, and added to `unreadable`.
std::vector<Input> find_inputs(Workspace& workspace, const std::vector<std::string>& paths,
                               std::vector<Error>& unreadable);

/// The folder whose search found the input, or that of a named file: empty, or with a `/` at its end.
std::string searched_folder(const Input& input);

/// One file, of any format or none.
Input find_file(Workspace& workspace, const std::string& path);
/// One file that must be of a known format.
Input find_input(Workspace& workspace, const std::string& path);

/// The readable members of a container, and of those inside it.
std::vector<Input> member_inputs(Workspace& workspace, const Input& container);

/// Says what the file starts with and what we can read.
[[noreturn]] void fail_unknown_format(Workspace& workspace, const std::string& path);

} // namespace formats
