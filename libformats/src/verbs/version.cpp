#include "verbs/registry.hpp"

namespace formats {

std::string_view version() {
    return MODFILE_VERSION;
}

} // namespace formats
