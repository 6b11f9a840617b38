#pragma once

#include "codecs/zengin/tree/tree.hpp"

#include <cstdint>
#include <string>

// What each encoding can hold.
namespace formats::zengin {

struct Range {
    std::int32_t min;
    std::int32_t max;

    [[nodiscard]] bool holds(std::int32_t number) const { return number >= min && number <= max; }
};

/// Of a whole number.
Range range_of(Type type, Encoding encoding);
/// The same for a field of this node, which may be packed into a few bits.
Range range_of(const Node& node, std::string_view key, Type type, Encoding encoding);

/// These say why an encoding cannot hold something; they are empty when it can.
std::string value_problem(const StoredValue& value, Encoding encoding);
std::string key_problem(std::string_view key, bool is_object, Encoding encoding);

} // namespace formats::zengin
