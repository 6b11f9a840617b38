#pragma once

#include "base/io/source.hpp"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

// The disk. Games and verbs read through the Workspace, which also knows containers.
namespace formats {

class Sink;

enum class FileKind : std::uint8_t { missing, file, folder };

FileKind file_kind(const std::string& path);
/// A pipe or a device, which can be read only once and cannot be replaced.
bool is_stream(const std::string& path);

/// Differs once a file is written to or replaced. All zero when there is no such file.
struct FileStamp {
    std::uint64_t size = 0;
    std::int64_t modified = 0;
    std::uint64_t inode = 0;

    bool operator==(const FileStamp&) const = default;
};

FileStamp stamp_of(const std::string& path);

struct FolderEntry {
    std::string name;
    bool is_folder = false;
    bool is_link = false;
};

/// Sorted by name.
std::vector<FolderEntry> list_folder(const std::string& path);

/// Absolute, with links resolved: the same text for the same file.
std::string real_path(const std::string& path);
/// The way to `path` from `folder`; the real path when there is none.
std::string relative_path(const std::string& path, const std::string& folder);
/// Whether the path is the folder or lies below it.
bool is_inside(const std::string& path, const std::string& folder);

Source read_file(const std::string& path);
Source read_standard_input();

/// Bytes that are read a piece at a time, from any thread: a container is never read whole.
class RandomAccess {
public:
    explicit RandomAccess(std::string path) : path_(std::move(path)) {}
    virtual ~RandomAccess() = default;

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] virtual std::uint64_t size() const = 0;
    /// Throws an Error that names `what` when the range is not inside.
    [[nodiscard]] std::string read(std::uint64_t offset, std::uint64_t count, std::string_view what) const;

private:
    [[nodiscard]] virtual std::string read_inside(std::uint64_t offset, std::size_t count) const = 0;

    std::string path_;
};

using RandomAccessPtr = std::shared_ptr<const RandomAccess>;

RandomAccessPtr open_file(const std::string& path);
RandomAccessPtr open_memory(Source source);
/// A part of other bytes, under a name of its own.
RandomAccessPtr open_range(std::string path, RandomAccessPtr whole, std::uint64_t offset, std::uint64_t size);

/// Copies a block at a time.
void copy_all(const RandomAccess& from, Sink& to);
bool have_same_bytes(const RandomAccess& one, const RandomAccess& other);

} // namespace formats
