#include "base/io/sink.hpp"

#include "base/io/large_pages.hpp"

#include <algorithm>
#include <utility>

namespace formats {
namespace {

constexpr std::size_t block_size = std::size_t{1} << 16;
constexpr std::size_t first_size = 256;

} // namespace

void Sink::make_room(std::size_t count) {
    if (drain_ && used_ + count > block_size) {
        flush();
    }
    const std::size_t needed = used_ + count;
    if (needed > buffer_.capacity()) {
        std::string larger;
        reserve_large(larger, std::max({needed, buffer_.capacity() * 2, first_size}));
        larger.append(buffer_, 0, used_);
        buffer_ = std::move(larger);
    }
    // Resizing writes zeros, so it stays only a block ahead.
    if (needed > buffer_.size()) {
        buffer_.resize(std::min(needed + block_size, buffer_.capacity()));
    }
}

void Sink::write_long(std::string_view bytes) {
    if (drain_ && bytes.size() >= block_size) {
        flush();
        drain_(bytes);
        drained_ += bytes.size();
    } else if (!bytes.empty()) {
        std::memcpy(reserve(bytes.size()), bytes.data(), bytes.size());
        commit(bytes.size());
    }
}

void Sink::print_formatted(fmt::string_view format, fmt::format_args args) {
    fmt::memory_buffer text;
    fmt::vformat_to(fmt::appender(text), format, args);
    write({text.data(), text.size()});
}

void Sink::patch(std::size_t offset, std::string_view bytes) {
    buffer_.replace(offset, bytes.size(), bytes);
}

void Sink::flush() {
    if (drain_ && used_ != 0) {
        const std::size_t count = std::exchange(used_, 0);
        drained_ += count;
        drain_({buffer_.data(), count});
    }
}

std::string Sink::take() {
    buffer_.resize(std::exchange(used_, 0));
    return std::exchange(buffer_, {});
}

} // namespace formats
