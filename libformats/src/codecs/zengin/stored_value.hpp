#pragma once

#include "base/text/numbers.hpp"
#include "codecs/zengin/float_text.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace formats::zengin {

enum class Type : std::uint8_t {
    string,
    integer,
    real,
    byte,
    word,
    boolean,
    vec3,
    color,
    raw,
    raw_floats,
    choice,
    object,
    opaque, ///< A compiled mesh, or the content of a BINARY object that has no layout.
};

/// As an ASCII archive spells it: "int", "rawFloat", "enum".
std::string_view to_string(Type type);
std::optional<Type> parse_type(std::string_view name);
/// Those that a person may name.
std::vector<std::string> type_names();

constexpr bool is_whole_number(Type type) {
    return type == Type::integer || type == Type::byte || type == Type::word || type == Type::boolean ||
           type == Type::choice;
}

/// Red, green, blue and alpha.
using Color = std::array<std::uint8_t, 4>;
std::string color_payload(const Color& color);

/// `hex` is binary data inside a raw value of an ASCII archive.
enum class Form : std::uint8_t { binary, text, hex };

/// A value where it lies in the file, decoded on demand. Text is read as leniently as the engine
/// reads it, so asking never fails; an absent value is an empty string, and so 0.
struct StoredValue {
    std::string_view bytes; ///< For a string, its text in the file's code page.
    Type type = Type::string;
    Form form = Form::text;

    [[nodiscard]] std::int32_t integer() const;
    [[nodiscard]] float real() const;
    [[nodiscard]] Vec3 vec3() const;
    [[nodiscard]] Color color() const;
    /// Fills `out` from a float, vec3, rawFloat or raw. Returns how many floats the value has.
    std::size_t floats(std::span<float> out) const;
    [[nodiscard]] std::vector<float> floats() const;

    /// The value as BIN_SAFE stores it, with whole numbers in four bytes and colours as B, G, R, A.
    /// The result may point into `scratch`.
    std::string_view payload(std::string& scratch) const;
    /// False for text that is not wholly a value of its type, such as `float:1,5`.
    [[nodiscard]] bool is_well_formed() const;
};

/// A number from 0 to 255 that needs no storage.
StoredValue small_number(Type type, std::uint8_t number);

/// Writes the value as an ASCII archive holds it. Text stays as it is spelled.
void write_text(Sink& out, const StoredValue& datum, FloatStyle style);

} // namespace formats::zengin
