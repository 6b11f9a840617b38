#include "base/io/write_behind.hpp"

namespace formats {
namespace {

constexpr std::size_t batch_size = std::size_t{2} << 20;

} // namespace

void WriteBehind::write(std::string_view bytes) {
    total_ += bytes.size();
    if (total_ <= batch_size || bytes.size() >= batch_size) {
        finish();
        drain_(bytes);
        return;
    }
    filling_ += bytes;
    if (filling_.size() >= batch_size) {
        wait();
        draining_.swap(filling_);
        filling_.clear();
        // Deferred when there is no room for a thread.
        drained_ = std::async(std::launch::async | std::launch::deferred, [this] { drain_(draining_); });
    }
}

void WriteBehind::finish() {
    wait();
    if (!filling_.empty()) {
        drain_(filling_);
        filling_.clear();
    }
}

void WriteBehind::wait() {
    if (drained_.valid()) {
        drained_.get();
    }
}

} // namespace formats
