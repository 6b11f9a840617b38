#include "base/embedded.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace formats {
namespace {

struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};

constexpr EmbeddedFile embedded_files[] = {
#include "embedded_files.inc"
};

} // namespace

Source embedded_file(std::string_view name) {
    for (const EmbeddedFile& file : embedded_files) {
        if (file.name == name) {
            return {"schemas/" + std::string(name), file.bytes, nullptr};
        }
    }
    throw std::logic_error("schemas/" + std::string(name) + " was not compiled in");
}

bool TableReader::next_row() {
    const std::string_view bytes = source_.bytes;
    while (offset_ < bytes.size()) {
        const std::size_t end = std::min(bytes.find('\n', offset_), bytes.size());
        std::string_view row = bytes.substr(offset_, end - offset_);
        offset_ = end + 1;
        ++line_;
        if (trim(row).empty() || row.starts_with('#')) {
            continue;
        }
        cells_.clear();
        for (std::size_t tab = row.find('\t'); tab != std::string_view::npos; tab = row.find('\t')) {
            cells_.push_back(trim(row.substr(0, tab)));
            row.remove_prefix(tab + 1);
        }
        cells_.push_back(trim(row));
        return true;
    }
    return false;
}

void TableReader::fail(std::string message) const {
    throw Error({.file = source_.path, .line = line_}, std::move(message));
}

} // namespace formats
