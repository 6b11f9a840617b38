#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

namespace formats {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
    // A loop inside a task runs on that task's thread, since the cores are already busy.
    thread_local bool is_worker = false;
    const std::size_t thread_count =
        is_worker || count < 2 ? 1 : std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, count);

    std::vector<std::exception_ptr> failures(count);
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        const bool was_worker = is_worker;
        is_worker = was_worker || thread_count > 1;
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                task(index);
            } catch (...) {
                failures[index] = std::current_exception();
            }
        }
        is_worker = was_worker;
    };

    std::vector<std::jthread> threads;
    while (threads.size() + 1 < thread_count) {
        try {
            threads.emplace_back(work);
        } catch (const std::system_error&) {
            break; // Under a memory cap there may be no room for another stack.
        }
    }
    work();
    threads.clear();

    for (const std::exception_ptr& failure : failures) {
        if (failure) {
            std::rethrow_exception(failure);
        }
    }
}

void parallel_ranges(std::size_t count, const std::function<void(std::size_t, std::size_t)>& task) {
    constexpr std::size_t range = 4096;
    parallel_for((count + range - 1) / range,
                 [&](std::size_t index) { task(index * range, std::min((index + 1) * range, count)); });
}

} // namespace formats
