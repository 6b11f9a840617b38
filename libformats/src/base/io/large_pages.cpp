#include "base/io/large_pages.hpp"

#include "base/parallel.hpp"

#include <algorithm>
#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace formats {

void prefer_large_pages([[maybe_unused]] void* buffer, [[maybe_unused]] std::size_t size) {
#ifdef __linux__
    constexpr std::size_t page_size = std::size_t{2} << 20;
    if (std::align(page_size, page_size, buffer, size) != nullptr) {
        madvise(buffer, size - (size % page_size), MADV_HUGEPAGE);
    }
#endif
}

void take_pages(void* buffer, std::size_t size) {
    prefer_large_pages(buffer, size);
#ifdef MADV_POPULATE_WRITE
    constexpr std::size_t boundary = std::size_t{1} << 16; // A multiple of any small page.
    constexpr std::size_t piece = std::size_t{8} << 20;
    if (std::align(boundary, boundary, buffer, size) != nullptr) {
        parallel_for((size + piece - 1) / piece, [&](std::size_t index) {
            const std::size_t start = index * piece;
            madvise(static_cast<char*>(buffer) + start, std::min(piece, size - start), MADV_POPULATE_WRITE);
        });
    }
#endif
}

} // namespace formats
