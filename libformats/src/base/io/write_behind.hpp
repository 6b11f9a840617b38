#pragma once

#include "base/io/sink.hpp"

#include <future>
#include <string>
#include <string_view>

namespace formats {

/// Passes bytes on in order. Once they are many, a second thread does that while the next are made.
class WriteBehind {
public:
    explicit WriteBehind(Sink::Drain drain) : drain_(std::move(drain)) {}
    WriteBehind(const WriteBehind&) = delete;
    WriteBehind& operator=(const WriteBehind&) = delete;

    /// What the drain throws comes out of this or a later call.
    void write(std::string_view bytes);
    void finish();

private:
    void wait();

    Sink::Drain drain_;
    std::uint64_t total_ = 0;
    std::string filling_;
    std::string draining_;
    std::future<void> drained_; ///< Last, so that it waits before what its thread uses is gone.
};

} // namespace formats
