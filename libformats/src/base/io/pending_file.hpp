#pragma once

#include "base/io/files.hpp"
#include "base/io/sink.hpp"

#include <functional>
#include <string>
#include <vector>

namespace formats {

/// New content for a file, held under a temporary name beside it. Dropping this removes the
/// content, and the folders made for it, and leaves the old file as it was.
class PendingFile {
public:
    PendingFile(std::string path, const std::function<void(Sink&)>& produce);
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile();

    [[nodiscard]] const std::string& path() const { return path_; }
    /// The real path, so that a link stays a link.
    [[nodiscard]] const std::string& target() const { return target_; }
    [[nodiscard]] bool replaces() const { return replaces_; }
    [[nodiscard]] RandomAccessPtr content() const { return open_file(temporary_); }

    /// Gives the old file a second name, which stays after `commit`. False when other bytes have it.
    bool keep_old_as(const std::string& name);
    void prepare_undo();
    void commit();
    void undo();

private:
    void make_folder(const std::string& folder);
    void write(const std::function<void(Sink&)>& produce);
    [[nodiscard]] bool link_old_to(const std::string& name) const;
    void clean_up() noexcept;
    [[noreturn]] void fail(const std::string& reason) const;

    std::string path_;
    std::string target_;
    std::string temporary_;
    std::string for_undo_;
    std::string kept_;
    std::vector<std::string> new_folders_;
    bool replaces_ = false;
    bool is_committed_ = false;
};

} // namespace formats
