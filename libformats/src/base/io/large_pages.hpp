#pragma once

#include <cstddef>

namespace formats {

/// Asks the system to back a large, still untouched buffer with large pages. Taking its memory 4 KiB
/// at a time costs more than parsing into it. Where that cannot be asked for, it does nothing.
void prefer_large_pages(void* buffer, std::size_t size);

/// The same for a buffer that is about to be filled to its end: it gets its memory now, on all cores.
void take_pages(void* buffer, std::size_t size);

/// `reserve` for a vector or a string that may be large.
template <class Container> void reserve_large(Container& container, std::size_t count) {
    container.reserve(count);
    prefer_large_pages(container.data(), count * sizeof(typename Container::value_type));
}

} // namespace formats
