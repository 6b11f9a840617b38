#pragma once

#include "base/io/sink.hpp"

#include <formats/value.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace formats {

/// Streams indented JSON: `json.key("size").integer(3)`. The output is always valid UTF-8.
class JsonWriter {
public:
    enum class Layout : std::uint8_t { block, line };

    explicit JsonWriter(Sink& out) : out_(out) {}

    /// Whatever is inside a `line` stays on that line too.
    JsonWriter& begin_object(Layout layout = Layout::block);
    JsonWriter& end_object();
    JsonWriter& begin_array(Layout layout = Layout::block);
    JsonWriter& end_array();
    /// Opens the root object of one of our outputs, with its `version`.
    JsonWriter& begin_document();

    JsonWriter& key(std::string_view name);

    JsonWriter& null();
    JsonWriter& boolean(bool value);
    JsonWriter& integer(std::int64_t value);
    JsonWriter& string(std::string_view text);
    /// The text, or null when it is empty.
    JsonWriter& string_or_null(std::string_view text);
    JsonWriter& base64(std::string_view bytes);
    JsonWriter& value(const Value& value);

    /// A number for reports: -0 is 0, and NaN and infinity are null.
    JsonWriter& number(double value);
    /// A number for converted documents, whose bits survive jq and Python. The values that those
    /// would spoil are strings: "-0", "inf", "-inf" and "nan:7fc00000".
    JsonWriter& exact(float value);

    /// An array of `number`s on one line.
    template <class Range> JsonWriter& numbers(const Range& values) {
        begin_array(Layout::line);
        for (const auto item : values) {
            number(static_cast<double>(item));
        }
        return end_array();
    }
    /// An array of `exact` floats on one line.
    template <class Range> JsonWriter& exacts(const Range& values) {
        begin_array(Layout::line);
        for (const float item : values) {
            exact(item);
        }
        return end_array();
    }
    /// An array of strings on one line.
    template <class Range> JsonWriter& strings(const Range& values) {
        begin_array(Layout::line);
        for (const auto& item : values) {
            string(item);
        }
        return end_array();
    }

private:
    void begin_item();
    JsonWriter& open(char bracket, Layout layout);
    JsonWriter& close(char bracket);
    JsonWriter& literal(std::string_view text);
    void new_line();
    void write_quoted(std::string_view text);

    Sink& out_;
    std::vector<Layout> open_;
    bool is_first_ = true;
    bool after_key_ = false;
};

} // namespace formats
