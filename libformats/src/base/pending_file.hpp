#pragma once

#include "base/sink.hpp"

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

    /// Keeps the old file, so that `undo` can bring it back.
    void keep_backup();
    void commit();
    void undo();

private:
    void make_folder(const std::string& folder);
    void write(const std::function<void(Sink&)>& produce);
    void clean_up() noexcept;
    [[noreturn]] void fail(const std::string& reason) const;

    std::string path_;
    std::string target_;
    std::string temporary_;
    std::string backup_;
    std::vector<std::string> new_folders_;
    bool replaces_ = false;
};

} // namespace formats
