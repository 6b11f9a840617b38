#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

// What differs between Windows and POSIX in handling a file. For base/ only.
namespace formats {

std::filesystem::path native_path(const std::string& path);
std::string utf8_path(const std::filesystem::path& path);

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using NativeFile = std::unique_ptr<std::FILE, CloseFile>;

/// These leave the reason for a failure in `errno`.
NativeFile open_for_reading(const std::filesystem::path& path);
/// Fails if the file exists.
NativeFile create_new_file(const std::filesystem::path& path);
bool seek_to(std::FILE* file, std::uint64_t offset);
bool sync_to_disk(std::FILE* file);

/// Gives a new file the permissions and the owner of the one that it replaces, as far as it may.
void copy_access(const std::filesystem::path& from, std::FILE* to);

/// Zero where the system does not tell.
std::uint64_t inode_of(const std::filesystem::path& path);

std::string last_system_error();

} // namespace formats
