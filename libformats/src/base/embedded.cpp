#include "base/embedded.hpp"

#include <stdexcept>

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

} // namespace formats
