#include "fuzz/feed.hpp"

#include <algorithm>
#include <cstdint>

extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

/// Leaves the first line alone, so that a run stays with the kinds of file that its seeds name.
std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                    unsigned /*seed*/) {
    const auto start = static_cast<std::size_t>(std::find(data, data + size, '\n') - data) + 1;
    if (start > size || start >= max_size) {
        return size;
    }
    return start + LLVMFuzzerMutate(data + start, size - start, max_size - start);
}

/// Run it in an empty folder.
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    testing::feed({reinterpret_cast<const char*>(data), size}, "");
    return 0;
}
}
