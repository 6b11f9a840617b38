#include "base/text/table_reader.hpp"

#include "base/text/byte_scan.hpp"
#include "base/text/text.hpp"

#include <algorithm>
#include <utility>

namespace formats {

bool TableReader::next_row() {
    const std::string_view bytes = source_.bytes;
    while (offset_ < bytes.size()) {
        const std::size_t end = find_byte(bytes, offset_, bytes.size(), '\n');
        std::size_t start = std::exchange(offset_, end + 1);
        ++line_;
        if (bytes[start] == '#' || trim(bytes.substr(start, end - start)).empty()) {
            continue;
        }
        cells_.clear();
        for (std::size_t tab = 0; start <= end; start = tab + 1) {
            tab = find_byte(bytes, start, end, '\t');
            cells_.push_back(trim({bytes.data() + start, tab - start}));
        }
        return true;
    }
    return false;
}

void TableReader::fail(std::string message) const {
    throw Error({.file = source_.path, .line = line_}, std::move(message));
}

} // namespace formats
