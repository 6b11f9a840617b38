#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <string_view>

namespace formats {

/// The one buffer that all output goes through.
class Sink {
public:
    using Drain = std::function<void(std::string_view)>;

    /// Collects everything in memory, for `take`.
    Sink() = default;
    /// Hands the bytes on a block at a time. Call `flush` at the end.
    explicit Sink(Drain drain) : drain_(std::move(drain)) {}

    void put(char byte) {
        *reserve(1) = byte;
        commit(1);
    }

    void write(std::string_view bytes) {
        if (bytes.size() >= buffer_.size() - used_) {
            write_long(bytes);
        } else if (!bytes.empty()) {
            std::memcpy(buffer_.data() + used_, bytes.data(), bytes.size());
            used_ += bytes.size();
        }
    }

    void fill(char byte, std::size_t count) {
        std::memset(reserve(count), byte, count);
        commit(count);
    }

    template <class... Args> void print(fmt::format_string<Args...> format, Args&&... args) {
#if FMT_VERSION >= 100000
        print_formatted(format.get(), fmt::make_format_args(args...));
#else
        print_formatted(format, fmt::make_format_args(args...));
#endif
    }

    /// Room for up to `count` bytes; `commit` says how many were used.
    char* reserve(std::size_t count) {
        if (count > buffer_.size() - used_) {
            make_room(count);
        }
        return buffer_.data() + used_;
    }
    void commit(std::size_t count) { used_ += count; }

    /// The number of bytes written so far.
    [[nodiscard]] std::uint64_t size() const { return drained_ + used_; }
    /// Overwrites bytes already written, such as a size field. Only for a sink in memory.
    void patch(std::size_t offset, std::string_view bytes);

    void flush();
    std::string take();

private:
    void make_room(std::size_t count);
    void write_long(std::string_view bytes);
    void print_formatted(fmt::string_view format, fmt::format_args args);

    Drain drain_;
    std::string buffer_;
    std::size_t used_ = 0;
    std::uint64_t drained_ = 0;
};

} // namespace formats
