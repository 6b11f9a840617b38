#include "base/io/pending_file.hpp"

#include "base/io/files.hpp"
#include "base/io/native_file.hpp"
#include "base/io/paths.hpp"
#include "base/io/write_behind.hpp"
#include "base/text/utf8.hpp"

#include <cerrno>
#include <chrono>

namespace formats {

namespace fs = std::filesystem;

namespace {

constexpr int most_attempts = 100;

/// Hidden, and unlike what a killed run left behind. The name is cut, since it may be at the
/// system's limit already.
std::string temporary_name(const std::string& target) {
    const auto now = static_cast<std::uint32_t>(std::chrono::steady_clock::now().time_since_epoch().count());
    return join_path(folder_of(target), fmt::format(".{}.{:08x}.tmp", shortened(file_name(target), 64), now));
}

} // namespace

PendingFile::PendingFile(std::string path, const std::function<void(Sink&)>& produce)
    : path_(std::move(path)), target_(real_path(path_)) {
    std::error_code error;
    const fs::file_status old = fs::status(native_path(target_), error);
    replaces_ = fs::exists(old);
    if (fs::is_symlink(fs::symlink_status(native_path(target_), error))) {
        fail("it is a link to nothing");
    }
    if (replaces_ && !fs::is_regular_file(old)) {
        fail(fs::is_directory(old) ? "it is a folder" : "it is not a regular file; - means standard output");
    }
    if (replaces_ && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
        fail("it is read-only");
    }
    try {
        write(produce);
    } catch (...) {
        clean_up();
        throw;
    }
}

PendingFile::~PendingFile() {
    clean_up();
}

void PendingFile::make_folder(const std::string& folder) {
    if (file_kind(folder) != FileKind::missing || folder == folder_of(folder)) {
        return;
    }
    make_folder(std::string(folder_of(folder)));
    std::error_code error;
    if (fs::create_directory(native_path(folder), error)) {
        new_folders_.insert(new_folders_.begin(), folder);
    } else if (error && error != std::errc::no_such_file_or_directory) {
        fail(error.message());
    }
}

void PendingFile::write(const std::function<void(Sink&)>& produce) {
    NativeFile file;
    // The name may be taken, and a file that failed on another thread may take its new folder away.
    for (int attempt = 1; !file; ++attempt) {
        make_folder(std::string(folder_of(target_)));
        const std::string name = temporary_name(target_);
        file = create_new_file(native_path(name));
        if (file) {
            temporary_ = name;
        } else if ((errno != EEXIST && errno != ENOENT) || attempt == most_attempts) {
            fail(last_system_error());
        }
    }
    if (replaces_) {
        copy_access(native_path(target_), file.get());
    }
    WriteBehind writer([&](std::string_view bytes) {
        if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) {
            fail(last_system_error());
        }
    });
    Sink out([&](std::string_view bytes) { writer.write(bytes); });
    produce(out);
    out.flush();
    writer.finish();
    // Without the sync, a power cut just after the rename could leave neither version.
    if (std::fflush(file.get()) != 0 || (replaces_ && !sync_to_disk(file.get())) ||
        std::fclose(file.release()) != 0) {
        fail(last_system_error());
    }
}

/// False when the name is taken.
bool PendingFile::link_old_to(const std::string& name) const {
    std::error_code error;
    fs::create_hard_link(native_path(target_), native_path(name), error);
    if (error && error != std::errc::file_exists) {
        fs::copy_file(native_path(target_), native_path(name), error);
    }
    if (error && error != std::errc::file_exists) {
        std::error_code ignored;
        fs::remove(native_path(name), ignored);
        fail(error.message());
    }
    return !error;
}

bool PendingFile::keep_old_as(const std::string& name) {
    std::error_code error;
    const fs::file_status taken = fs::symlink_status(native_path(name), error);
    if (fs::exists(taken)) {
        return fs::is_regular_file(taken) && have_same_bytes(*open_file(name), *open_file(target_));
    }
    if (link_old_to(name)) {
        kept_ = name;
    }
    return !kept_.empty();
}

void PendingFile::prepare_undo() {
    if (replaces_) {
        for_undo_ = temporary_ + ".old";
        if (!link_old_to(for_undo_)) {
            fail(for_undo_ + " is in the way");
        }
    }
}

void PendingFile::commit() {
    std::error_code error;
    fs::rename(native_path(temporary_), native_path(target_), error);
    if (error) {
        fail(error.message());
    }
    temporary_.clear();
    is_committed_ = true;
}

void PendingFile::undo() {
    std::error_code error;
    if (replaces_) {
        fs::rename(native_path(for_undo_), native_path(target_), error);
        for_undo_.clear(); // If even that failed, it is the only copy and must stay.
        is_committed_ = static_cast<bool>(error);
    } else {
        fs::remove(native_path(target_), error);
    }
}

void PendingFile::clean_up() noexcept {
    std::error_code ignored;
    for (const std::string& leftover : {temporary_, for_undo_, is_committed_ ? std::string() : kept_}) {
        if (!leftover.empty()) {
            fs::remove(native_path(leftover), ignored);
        }
    }
    for (const std::string& folder : new_folders_) {
        fs::remove(native_path(folder), ignored); // Only if it is empty.
    }
}

void PendingFile::fail(const std::string& reason) const {
    throw Error({.file = path_}, "cannot write: " + reason);
}

} // namespace formats
