#pragma once

#include "codecs/zengin/stored_value.hpp"

#include <cstddef>

namespace formats::zengin {

/// The size of a BINARY value; 0 when its type does not settle it.
constexpr std::size_t binary_size(Type type) {
    switch (type) {
    case Type::byte:
    case Type::boolean:
    case Type::choice:
        return 1;
    case Type::word:
        return 2;
    case Type::integer:
    case Type::real:
    case Type::color:
        return 4;
    case Type::vec3:
        return 12;
    default:
        return 0;
    }
}

} // namespace formats::zengin
