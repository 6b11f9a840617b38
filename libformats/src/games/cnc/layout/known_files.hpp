#pragma once

#include <string>
#include <string_view>
#include <vector>

// The names of schemas/cnc/known-files.tsv.
namespace formats::cnc {

struct KnownFile {
    std::string_view role;
    std::vector<std::string_view> names; ///< Those of folders end with a slash.
    std::string_view goes_with;          ///< The name of a rules file, or of an engine.
    std::string_view opents_key;
    std::string_view description;
};

/// The rows of these roles, which have spaces between them.
std::vector<const KnownFile*> known_files(std::string_view roles);

/// The row of one of these roles that has the file's name; else null.
const KnownFile* known_file(std::string_view roles, std::string_view path);

/// The row of one of these roles that has a folder on this path; else null.
const KnownFile* known_folder(std::string_view roles, std::string_view path);

/// Whether a word of the path is one that people mark their spare copies with.
bool is_called_like_copy(std::string_view path);

} // namespace formats::cnc
