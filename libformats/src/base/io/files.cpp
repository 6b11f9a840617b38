#include "base/io/files.hpp"

#include "base/io/file_buffer.hpp"
#include "base/io/native_file.hpp"
#include "base/io/paths.hpp"
#include "base/io/sink.hpp"
#include "base/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace formats {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t copy_block_size = std::uint64_t{1} << 22;

[[noreturn]] void fail_reading(const std::string& path, const std::string& reason) {
    throw Error({.file = path}, "cannot read: " + reason);
}

void check_size(const std::string& path, std::uint64_t size) {
    if (size > max_document_size) {
        fail_reading(path, fmt::format("expected at most 1 GiB, found {} bytes", size));
    }
}

NativeFile open_or_fail(const std::string& path) {
    NativeFile file = open_for_reading(native_path(path));
    if (!file) {
        fail_reading(path, last_system_error());
    }
    return file;
}

Source read_stream(const std::string& path, std::FILE* stream) {
    constexpr std::size_t block_size = std::size_t{1} << 16;
    std::string bytes;
    for (std::size_t count = block_size; count == block_size;) {
        const std::size_t start = bytes.size();
        bytes.resize(start + block_size);
        count = std::fread(bytes.data() + start, 1, block_size, stream);
        bytes.resize(start + count);
        check_size(path, bytes.size());
    }
    if (std::ferror(stream) != 0) {
        fail_reading(path, last_system_error());
    }
    return make_source(path, std::move(bytes));
}

/// Opens the file for each read: packing holds more files than a process may have open, and
/// Windows cannot replace an open file.
class DiskFile final : public RandomAccess {
public:
    DiskFile(const std::string& path, std::uint64_t size) : RandomAccess(path), size_(size) {}
    [[nodiscard]] std::uint64_t size() const override { return size_; }

private:
    [[nodiscard]] std::string read_inside(std::uint64_t offset, std::size_t count) const override {
        const NativeFile file = open_or_fail(path());
        std::string bytes(count, '\0');
        if (!seek_to(file.get(), offset) || std::fread(bytes.data(), 1, count, file.get()) != count) {
            fail_reading(path(),
                         std::ferror(file.get()) != 0 ? last_system_error() : "it shrank while being read");
        }
        return bytes;
    }

    std::uint64_t size_;
};

class MemoryFile final : public RandomAccess {
public:
    explicit MemoryFile(Source source) : RandomAccess(source.path), source_(std::move(source)) {}
    [[nodiscard]] std::uint64_t size() const override { return source_.bytes.size(); }

private:
    [[nodiscard]] std::string read_inside(std::uint64_t offset, std::size_t count) const override {
        return std::string(source_.bytes.substr(static_cast<std::size_t>(offset), count));
    }

    Source source_;
};

class FileRange final : public RandomAccess {
public:
    FileRange(std::string path, RandomAccessPtr whole, std::uint64_t offset, std::uint64_t size)
        : RandomAccess(std::move(path)), whole_(std::move(whole)), offset_(offset), size_(size) {}
    [[nodiscard]] std::uint64_t size() const override { return size_; }

private:
    [[nodiscard]] std::string read_inside(std::uint64_t offset, std::size_t count) const override {
        return whole_->read(offset_ + offset, count, path());
    }

    RandomAccessPtr whole_;
    std::uint64_t offset_;
    std::uint64_t size_;
};

} // namespace

FileKind file_kind(const std::string& path) {
    std::error_code error;
    const fs::file_status status = fs::status(native_path(path), error);
    if (!fs::exists(status)) {
        return FileKind::missing;
    }
    return fs::is_directory(status) ? FileKind::folder : FileKind::file;
}

bool is_stream(const std::string& path) {
    std::error_code error;
    return fs::is_other(fs::status(native_path(path), error));
}

FileStamp stamp_of(const std::string& path) {
    const fs::path native = native_path(path);
    std::error_code error;
    const std::uint64_t size = fs::file_size(native, error);
    if (error) {
        return {};
    }
    return {size, static_cast<std::int64_t>(fs::last_write_time(native, error).time_since_epoch().count()),
            inode_of(native)};
}

std::vector<FolderEntry> list_folder(const std::string& path) {
    std::vector<FolderEntry> entries;
    std::error_code error;
    for (fs::directory_iterator entry(native_path(path), error); !error && entry != fs::directory_iterator{};
         entry.increment(error)) {
        // Dangling links, pipes and devices are not a mod's files.
        std::error_code ignored;
        const bool is_folder = entry->is_directory(ignored);
        if (is_folder || entry->is_regular_file(ignored)) {
            entries.push_back({utf8_path(entry->path().filename()), is_folder, entry->is_symlink(ignored)});
        }
    }
    if (error) {
        fail_reading(path, error.message());
    }
    std::ranges::sort(entries, {}, &FolderEntry::name);
    return entries;
}

std::string real_path(const std::string& path) {
    std::error_code error;
    const fs::path absolute = fs::absolute(native_path(path), error);
    const fs::path real = fs::weakly_canonical(absolute, error);
    return utf8_path(error ? absolute.lexically_normal() : real);
}

std::string relative_path(const std::string& path, const std::string& folder) {
    const std::string real = real_path(path);
    const fs::path relative = native_path(real).lexically_relative(native_path(real_path(folder)));
    return relative.empty() ? real : utf8_path(relative);
}

bool is_inside(const std::string& path, const std::string& folder) {
    return join_path(real_path(path), "").starts_with(join_path(real_path(folder), ""));
}

Source read_file(const std::string& path) {
    const NativeFile file = open_or_fail(path);
    std::error_code error;
    const std::uint64_t size = fs::file_size(native_path(path), error);
    if (error) {
        return read_stream(path, file.get());
    }
    check_size(path, size);
    const std::shared_ptr<char[]> buffer = make_file_buffer(static_cast<std::size_t>(size));
    if (!buffer) {
        fail_reading(path, fmt::format("not enough memory for its {} bytes", size));
    }
    const std::size_t count = std::fread(buffer.get(), 1, static_cast<std::size_t>(size), file.get());
    if (std::ferror(file.get()) != 0) {
        fail_reading(path, last_system_error());
    }
    return {path, {buffer.get(), count}, buffer};
}

Source read_standard_input() {
    return read_stream("-", stdin);
}

std::string RandomAccess::read(std::uint64_t offset, std::uint64_t count, std::string_view what) const {
    if (offset > size() || count > size() - offset) {
        throw Error(binary_place(path_, offset), fmt::format("expected {} for {}, but the file ends at {:#x}",
                                                             counted(count, "byte"), what, size()));
    }
    check_size(path_, count);
    return read_inside(offset, static_cast<std::size_t>(count));
}

RandomAccessPtr open_file(const std::string& path) {
    std::error_code error;
    const std::uint64_t size = fs::file_size(native_path(path), error);
    if (error) {
        fail_reading(path, error.message());
    }
    return std::make_shared<DiskFile>(path, size);
}

RandomAccessPtr open_memory(Source source) {
    return std::make_shared<MemoryFile>(std::move(source));
}

RandomAccessPtr open_range(std::string path, RandomAccessPtr whole, std::uint64_t offset,
                           std::uint64_t size) {
    return std::make_shared<FileRange>(std::move(path), std::move(whole), offset, size);
}

void copy_all(const RandomAccess& from, Sink& to) {
    for (std::uint64_t offset = 0; offset < from.size(); offset += copy_block_size) {
        to.write(from.read(offset, std::min(copy_block_size, from.size() - offset), "its content"));
    }
}

bool have_same_bytes(const RandomAccess& one, const RandomAccess& other) {
    bool is_same = one.size() == other.size();
    for (std::uint64_t offset = 0; is_same && offset < one.size(); offset += copy_block_size) {
        const std::uint64_t count = std::min(copy_block_size, one.size() - offset);
        is_same = one.read(offset, count, "its content") == other.read(offset, count, "its content");
    }
    return is_same;
}

} // namespace formats
