#pragma once

#include "base/json/reader.hpp"
#include "base/json/writer.hpp"
#include "codecs/zengin/tree/tree.hpp"

#include <string>
#include <vector>

// Single values and their spelling, to JSON and back.
namespace formats::zengin {

inline constexpr auto one_line = JsonWriter::Layout::line;

class ValueWriter {
public:
    ValueWriter(const Tree& tree, JsonWriter& json) : tree_(tree), json_(json) {}
    ValueWriter(const ValueWriter&) = delete;
    ValueWriter& operator=(const ValueWriter&) = delete;

    /// Text in the file's code page.
    void write_string(std::string_view bytes);
    void write_key(std::string_view bytes);
    /// Returns `has_spelling`, which is quicker to find out on the way.
    bool write_value(const Item& item);
    /// `{"key", "type", "value"}` without its braces, for a value.
    void write_entry(const Item& item);

    [[nodiscard]] bool has_spelling(const Item& item);
    /// The JSON object that says how the item is written.
    void write_spelling(const Item& item);

private:
    [[nodiscard]] bool is_misspelt(const StoredValue& value);
    [[nodiscard]] bool is_misspelt(const StoredValue& value, std::string_view payload);
    void write_number(const Item& item);
    void write_raw(const Item& item, std::string_view bytes);
    void write_words(std::string_view bytes, bool are_floats);

    const Tree& tree_;
    JsonWriter& json_;
    std::string scratch_;
    std::string regular_text_;
    Sink regular_sink_{[this](std::string_view text) { regular_text_ += text; }};
};

class ValueReader {
public:
    explicit ValueReader(Tree& tree) : tree_(tree) {}

    std::string_view read_string(const JsonValue& json);
    /// A key or class name from JSON text, which must suit the encoding.
    std::string_view read_key(const JsonValue& where, std::string_view text, bool is_object);
    Type read_type(const JsonValue& where, std::string_view name);
    /// Sets the value of an item that has its key, type and field.
    void read_value(const JsonValue& json, Item& item);
    Item read_entry(const JsonValue& json);
    void read_spelling(const JsonValue& json, Item& item);

private:
    std::int32_t read_number(const JsonValue& json, const Item& item);
    StoredValue read_color(const JsonValue& json);
    StoredValue read_bits(const JsonValue& json, const FieldLayout& field);
    StoredValue read_raw(const JsonValue& json, const Item& item);

    Tree& tree_;
    std::string scratch_;
};

} // namespace formats::zengin
