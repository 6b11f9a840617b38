#pragma once

#include <formats/project.hpp>

#include <cstddef>
#include <mutex>

namespace formats {

/// Counts the files of a batch, from any thread.
class Progress {
public:
    Progress(ShowProgress show, std::size_t total) : show_(std::move(show)), total_(total) {}
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() {
        if (done_ > 0) {
            show_(total_, total_);
        }
    }

    void advance() {
        const std::scoped_lock lock(mutex_);
        if (show_ && done_ + 1 < total_) {
            show_(++done_, total_);
        }
    }

private:
    ShowProgress show_;
    std::size_t total_;
    std::size_t done_ = 0;
    std::mutex mutex_;
};

} // namespace formats
