#include "base/native_file.hpp"

#include <cerrno>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace formats {

std::filesystem::path native_path(const std::string& path) {
    return path.empty() ? std::u8string(u8".") : std::u8string(path.begin(), path.end());
}

std::string utf8_path(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::string last_system_error() {
    return std::generic_category().message(errno);
}

#ifdef _WIN32

NativeFile open_for_reading(const std::filesystem::path& path) {
    return NativeFile(_wfopen(path.c_str(), L"rb"));
}

NativeFile create_new_file(const std::filesystem::path& path) {
    // msvcrt has no "x" mode.
    if (_waccess(path.c_str(), 0) == 0) {
        errno = EEXIST;
        return nullptr;
    }
    return NativeFile(_wfopen(path.c_str(), L"wb"));
}

bool seek_to(std::FILE* file, std::uint64_t offset) {
    return _fseeki64(file, static_cast<std::int64_t>(offset), SEEK_SET) == 0;
}

bool sync_to_disk(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

#else

NativeFile open_for_reading(const std::filesystem::path& path) {
    return NativeFile(std::fopen(path.c_str(), "rb"));
}

NativeFile create_new_file(const std::filesystem::path& path) {
    return NativeFile(std::fopen(path.c_str(), "wbx"));
}

bool seek_to(std::FILE* file, std::uint64_t offset) {
    return fseeko(file, static_cast<off_t>(offset), SEEK_SET) == 0;
}

bool sync_to_disk(std::FILE* file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL; // Some file systems cannot sync.
}

#endif

} // namespace formats
