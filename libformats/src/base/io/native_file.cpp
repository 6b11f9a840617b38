#include "base/io/native_file.hpp"

#include <cerrno>
#include <sys/stat.h>
#include <system_error>
#include <tuple>

#ifdef _WIN32
#include <fcntl.h>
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
    const int descriptor =
        _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return NativeFile(descriptor < 0 ? nullptr : _fdopen(descriptor, "wb"));
}

void copy_access(const std::filesystem::path& /*from*/, std::FILE* /*to*/) {
    // A new file inherits its folder's rights, and a read-only file is never replaced.
}

bool seek_to(std::FILE* file, std::uint64_t offset) {
    return _fseeki64(file, static_cast<std::int64_t>(offset), SEEK_SET) == 0;
}

bool sync_to_disk(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

std::uint64_t inode_of(const std::filesystem::path& /*path*/) {
    return 0;
}

#else

NativeFile open_for_reading(const std::filesystem::path& path) {
    return NativeFile(std::fopen(path.c_str(), "rb"));
}

NativeFile create_new_file(const std::filesystem::path& path) {
    return NativeFile(std::fopen(path.c_str(), "wbx"));
}

void copy_access(const std::filesystem::path& from, std::FILE* to) {
    struct stat old{};
    if (stat(from.c_str(), &old) != 0) {
        return;
    }
    if (fchown(fileno(to), old.st_uid, old.st_gid) != 0) {
        std::ignore = fchown(fileno(to), static_cast<uid_t>(-1), old.st_gid); // Only root gives files away.
    }
    fchmod(fileno(to), old.st_mode & 0777U);
}

bool seek_to(std::FILE* file, std::uint64_t offset) {
    return fseeko(file, static_cast<off_t>(offset), SEEK_SET) == 0;
}

bool sync_to_disk(std::FILE* file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL; // Some file systems cannot sync.
}

std::uint64_t inode_of(const std::filesystem::path& path) {
    struct stat status{};
    return stat(path.c_str(), &status) == 0 ? status.st_ino : 0;
}

#endif

} // namespace formats
