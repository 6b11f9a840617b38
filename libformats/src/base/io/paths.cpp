#include "base/io/paths.hpp"

#include "base/text/text.hpp"

#include <algorithm>

namespace formats {
namespace {

#ifdef _WIN32
constexpr bool has_windows_paths = true;
#else
constexpr bool has_windows_paths = false;
#endif

bool starts_with_drive(std::string_view path) {
    return has_windows_paths && path.size() >= 2 && is_letter(path[0]) && path[1] == ':';
}

bool is_safe_part(std::string_view part) {
    // Windows drops trailing dots and spaces, and keeps some names for devices with any extension.
    const std::string_view base = trim(part.substr(0, part.find('.')));
    const bool is_device = has_word("con prn aux nul conin$ conout$", base) ||
                           (base.size() == 4 && has_word("com lpt", base.substr(0, 3)) && is_digit(base[3]));
    const bool has_bad_character = part.find_first_of("<>:\"\\|?*") != std::string_view::npos ||
                                   std::ranges::any_of(part, [](char c) { return c >= 0 && c < ' '; });
    return !part.empty() && !part.ends_with('.') && !part.ends_with(' ') && !is_device && !has_bad_character;
}

} // namespace

std::string tidy_path(std::string_view path) {
    constexpr std::string_view separators = has_windows_paths ? "/\\" : "/";
    // Two leading separators start a network path.
    const std::size_t leading = std::min(path.find_first_not_of(separators), path.size());
    std::string result(std::min<std::size_t>(leading, has_windows_paths ? 2 : 1), '/');
    for (const std::string_view part : split_words(path, separators)) {
        if (part != ".") {
            result += result.empty() || result.ends_with('/') ? "" : "/";
            result += part;
        }
    }
    if (result.size() == 2 && path.size() > 2 && starts_with_drive(result)) {
        result += '/';
    }
    return result.empty() && !path.empty() ? "." : result;
}

std::string_view file_name(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

std::string_view folder_of(std::string_view path) {
    const std::size_t slash = path.rfind('/');
    if (slash == std::string_view::npos) {
        return {};
    }
    const bool is_root = slash == 0 || (slash == 2 && starts_with_drive(path));
    return path.substr(0, is_root ? slash + 1 : slash);
}

std::string_view stem_of(std::string_view path) {
    const std::string_view name = file_name(path);
    return name.substr(0, name.rfind('.'));
}

std::string extension_of(std::string_view path) {
    const std::string_view name = file_name(path);
    const std::size_t dot = name.rfind('.');
    return dot == std::string_view::npos ? "" : to_lower(name.substr(dot + 1));
}

bool is_absolute_path(std::string_view path) {
    return path.starts_with('/') || starts_with_drive(path);
}

std::string join_path(std::string_view folder, std::string_view name) {
    if (folder.empty() || folder == "." || is_absolute_path(name)) {
        return std::string(name);
    }
    std::string path(folder);
    path += folder.ends_with('/') ? "" : "/";
    return path += name;
}

bool is_safe_relative_path(std::string_view path) {
    return std::ranges::all_of(split(path, '/'), is_safe_part);
}

} // namespace formats
