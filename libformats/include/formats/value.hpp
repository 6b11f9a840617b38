#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace formats {

/// What a field holds, as the engine understands it. Text is UTF-8 and an enum is its name.
/// Vectors, matrices and keyframes are lists of numbers.
struct Value {
    using List = std::vector<Value>;

    std::variant<std::monostate, bool, std::int64_t, double, std::string, List> data;

    /// The value if it is a T, else null.
    template <class T> [[nodiscard]] const T* as() const { return std::get_if<T>(&data); }
};

/// The value as a person would type it: `12.5`, `true`, `GAPOWR`, `1,2,3`.
std::string to_string(const Value& value);

} // namespace formats
