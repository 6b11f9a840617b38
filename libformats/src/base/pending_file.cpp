#include "base/pending_file.hpp"

#include "base/files.hpp"
#include "base/native_file.hpp"
#include "base/paths.hpp"

#include <cerrno>

namespace formats {

namespace fs = std::filesystem;

PendingFile::PendingFile(std::string path, const std::function<void(Sink&)>& produce)
    : path_(std::move(path)), target_(real_path(path_)) {
    std::error_code error;
    const fs::file_status old = fs::status(native_path(target_), error);
    replaces_ = fs::exists(old);
    if (replaces_ && !fs::is_regular_file(old)) {
        fail(fs::is_directory(old) ? "it is a folder" : "it is not a regular file; - means standard output");
    }
    if (replaces_ && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
        fail("it is read-only");
    }
    try {
        make_folders();
        write(produce);
    } catch (...) {
        clean_up();
        throw;
    }
    if (replaces_) {
        fs::permissions(native_path(temporary_), old.permissions(), error);
    }
}

PendingFile::~PendingFile() {
    clean_up();
}

void PendingFile::make_folders() {
    const std::string folder(folder_of(target_));
    for (std::string above = folder; file_kind(above) == FileKind::missing && above != folder_of(above);
         above = std::string(folder_of(above))) {
        new_folders_.push_back(above);
    }
    std::error_code error;
    if (!new_folders_.empty() && !fs::create_directories(native_path(folder), error) && error) {
        fail(error.message());
    }
}

void PendingFile::write(const std::function<void(Sink&)>& produce) {
    NativeFile file;
    // The number passes over what a killed run left behind, and what another run is writing.
    for (int number = 0; !file; ++number) {
        const std::string name =
            join_path(folder_of(target_), fmt::format(".{}.{}.tmp", file_name(target_), number));
        file = create_new_file(native_path(name));
        if (file) {
            temporary_ = name;
        } else if (errno != EEXIST) {
            fail(last_system_error());
        }
    }
    Sink out([&](std::string_view bytes) {
        if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) {
            fail(last_system_error());
        }
    });
    produce(out);
    out.flush();
    // Without the sync, a power cut just after the rename could leave neither version.
    if (std::fflush(file.get()) != 0 || (replaces_ && !sync_to_disk(file.get())) ||
        std::fclose(file.release()) != 0) {
        fail(last_system_error());
    }
}

void PendingFile::keep_backup() {
    if (!replaces_) {
        return;
    }
    backup_ = temporary_ + ".old";
    std::error_code error;
    fs::remove(native_path(backup_), error);
    fs::create_hard_link(native_path(target_), native_path(backup_), error);
    if (error && !fs::copy_file(native_path(target_), native_path(backup_), error)) {
        fail(error.message());
    }
}

void PendingFile::commit() {
    std::error_code error;
    fs::rename(native_path(temporary_), native_path(target_), error);
    if (error) {
        fail(error.message());
    }
    temporary_.clear();
}

void PendingFile::undo() {
    std::error_code error;
    if (replaces_) {
        fs::rename(native_path(backup_), native_path(target_), error);
        backup_.clear(); // If even that failed, the backup is the only copy and must stay.
    } else {
        fs::remove(native_path(target_), error);
    }
}

void PendingFile::clean_up() noexcept {
    std::error_code ignored;
    for (const std::string& leftover : {temporary_, backup_}) {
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
