#pragma once

#include <string>
#include <string_view>

// Paths are UTF-8 text. These functions never touch the disk.
namespace formats {

/// With `/` between the parts, and no `.` parts or trailing separator.
std::string tidy_path(std::string_view path);
std::string_view file_name(std::string_view path);
/// Empty for a bare name, which means the current folder.
std::string_view folder_of(std::string_view path);
/// The file name without its last extension.
std::string_view stem_of(std::string_view path);
/// Lower case, without the dot.
std::string extension_of(std::string_view path);
bool is_absolute_path(std::string_view path);
/// `name` itself when it is absolute.
std::string join_path(std::string_view folder, std::string_view name);

/// Whether a name taken from a file stays below the folder it is joined to, on Windows too.
bool is_safe_relative_path(std::string_view path);

} // namespace formats
