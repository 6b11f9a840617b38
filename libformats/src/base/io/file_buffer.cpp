#include "base/io/file_buffer.hpp"

#include "base/io/large_pages.hpp"

#include <algorithm>
#include <new>

namespace formats {
namespace {

/// Its type is what tells the owner of a file buffer from that of other bytes.
struct FileBufferDeleter {
    void operator()(const char* buffer) const { delete[] buffer; }
};

} // namespace

std::shared_ptr<char[]> make_file_buffer(std::size_t size) {
    std::shared_ptr<char[]> buffer(new (std::nothrow) char[size + file_buffer_padding], FileBufferDeleter{});
    if (buffer) {
        take_pages(buffer.get(), size);
        std::fill_n(buffer.get() + size, file_buffer_padding, '\0');
    }
    return buffer;
}

bool is_padded(const Source& source) {
    return std::get_deleter<FileBufferDeleter>(source.owner) != nullptr;
}

} // namespace formats
