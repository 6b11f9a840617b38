#include "base/io/commit_guard.hpp"

#include "base/io/native_file.hpp"

#include <cerrno>
#include <chrono>
#include <fcntl.h>
#include <thread>

#ifdef _WIN32
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace formats {
namespace {

// Each lock is an open file, of which macOS allows 256.
constexpr std::size_t most_locks = 200;
// A run holds its locks for a moment. What holds one longer may be waiting for us: `flock . modfile`.
constexpr std::chrono::seconds longest_wait{10};

#ifdef _WIN32

constexpr int lock_is_taken = EACCES;

int try_lock(const std::filesystem::path& folder) {
    return _wsopen((folder / ".modfile.lock").c_str(), _O_RDWR | _O_CREAT | _O_TEMPORARY, _SH_DENYRW,
                   _S_IREAD | _S_IWRITE);
}

#else

constexpr int lock_is_taken = EWOULDBLOCK;

int try_lock(const std::filesystem::path& folder) {
    const int lock = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0) {
        return lock;
    }
    const int reason = errno;
    close(lock);
    errno = reason;
    return -1;
}

#endif

} // namespace

CommitGuard::CommitGuard(const std::set<std::string>& folders) {
    const auto deadline = std::chrono::steady_clock::now() + longest_wait;
    for (const std::string& folder : folders) {
        if (locks_.size() == most_locks) {
            break;
        }
        const std::filesystem::path path = native_path(folder);
        int lock = try_lock(path);
        while (lock < 0 && errno == lock_is_taken && std::chrono::steady_clock::now() < deadline) {
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
            lock = try_lock(path);
        }
        if (lock >= 0) { // Some file systems have no locks.
            locks_.push_back(lock);
        }
    }
#ifdef _WIN32
    // Windows cannot hold a signal back. The run is about to end anyway.
    on_interrupt_ = std::signal(SIGINT, SIG_IGN);
    on_break_ = std::signal(SIGBREAK, SIG_IGN);
#else
    sigset_t held;
    sigemptyset(&held);
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
        sigaddset(&held, number);
    }
    pthread_sigmask(SIG_BLOCK, &held, &held_before_);
#endif
}

CommitGuard::~CommitGuard() {
#ifdef _WIN32
    for (const int lock : locks_) {
        _close(lock);
    }
    std::signal(SIGINT, on_interrupt_);
    std::signal(SIGBREAK, on_break_);
#else
    for (const int lock : locks_) {
        close(lock);
    }
    pthread_sigmask(SIG_SETMASK, &held_before_, nullptr);
#endif
}

} // namespace formats
