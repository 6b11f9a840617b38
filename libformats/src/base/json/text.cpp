#include "base/json/text.hpp"

#include "base/text/numbers.hpp"
#include "base/text/text.hpp"

#include <algorithm>

namespace formats {

std::string typed_text(const JsonValue& value) {
    std::vector<std::string> parts;
    switch (value.type()) {
    case JsonValue::Type::object:
        for (const JsonMember& member : value.members()) {
            parts.push_back(std::string(member.key) + "=" + typed_text(member.value));
        }
        return join(parts, " ");
    case JsonValue::Type::array:
        std::ranges::transform(value.items(), std::back_inserter(parts), typed_text);
        return join(parts, ",");
    case JsonValue::Type::number:
        return format_number(value.number());
    case JsonValue::Type::boolean:
        return value.boolean() ? "true" : "false";
    default:
        return std::string(value.string());
    }
}

} // namespace formats
