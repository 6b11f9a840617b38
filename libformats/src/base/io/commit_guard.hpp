#pragma once

#include <csignal>
#include <set>
#include <string>
#include <vector>

namespace formats {

/// While this lives, other runs wait before they replace files in these folders, and Ctrl-C waits too.
class CommitGuard {
public:
    /// Real paths. Every run takes them in the same order, so two cannot wait for each other.
    explicit CommitGuard(const std::set<std::string>& folders);
    CommitGuard(const CommitGuard&) = delete;
    CommitGuard& operator=(const CommitGuard&) = delete;
    ~CommitGuard();

private:
    std::vector<int> locks_;
#ifdef _WIN32
    void (*on_interrupt_)(int) = nullptr;
    void (*on_break_)(int) = nullptr;
#else
    sigset_t held_before_{};
#endif
};

} // namespace formats
