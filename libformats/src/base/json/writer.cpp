#include "base/json/writer.hpp"

#include "base/io/bytes.hpp"
#include "base/text/byte_scan.hpp"
#include "base/text/numbers.hpp"
#include "base/text/utf8.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace formats {
namespace {

/// Marks a word that holds anything but printable ASCII, or a quote or a backslash.
constexpr std::uint64_t mark_special(std::uint64_t word) {
    const std::uint64_t ones = in_each_byte(1);
    return word | (word + ones) | (word - in_each_byte(' ')) | ((word ^ in_each_byte('"')) - ones) |
           ((word ^ in_each_byte('\\')) - ones);
}

bool is_plain(char byte) {
    return (mark_special(static_cast<std::uint8_t>(byte)) & 0x80) == 0;
}

/// Writes the first character of text that does not start plainly, and returns its length.
std::size_t write_special(Sink& out, std::string_view text) {
    constexpr std::string_view named = "\"\\\n\r\t";
    constexpr std::string_view names = "\"\\nrt";
    const CodePoint next = first_code_point(text);
    if (next.length == 0) {
        out.write("\\ufffd");
        return 1;
    }
    if (const std::size_t index = named.find(text.front()); index != std::string_view::npos) {
        out.put('\\');
        out.put(names[index]);
    } else if (next.value < 0xA0) {
        out.print("\\u{:04x}", static_cast<std::uint32_t>(next.value));
    } else {
        out.write(text.substr(0, next.length));
    }
    return next.length;
}

void write_escaped(Sink& out, std::string_view text) {
    while (!text.empty()) {
        const auto plain = static_cast<std::size_t>(std::ranges::find_if_not(text, is_plain) - text.begin());
        out.write(text.substr(0, plain));
        text.remove_prefix(plain != 0 ? plain : write_special(out, text));
    }
}

} // namespace

void JsonWriter::new_line() {
    // Blocks of a fixed size are filled without a call.
    constexpr std::size_t block = 32;
    const std::size_t indent = open_.size() * 2;
    char* const line = out_.reserve(1 + indent + block);
    line[0] = '\n';
    for (std::size_t offset = 0; offset < indent; offset += block) {
        std::memset(line + 1 + offset, ' ', block);
    }
    out_.commit(1 + indent);
}

void JsonWriter::begin_item() {
    if (after_key_ || open_.empty()) {
        after_key_ = false;
        return;
    }
    if (!is_first_) {
        out_.put(',');
    }
    if (open_.back() == Layout::block) {
        new_line();
    } else if (!is_first_) {
        out_.put(' ');
    }
    is_first_ = false;
}

JsonWriter& JsonWriter::open(char bracket, Layout layout) {
    begin_item();
    out_.put(bracket);
    open_.push_back(!open_.empty() && open_.back() == Layout::line ? Layout::line : layout);
    is_first_ = true;
    return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
    const bool breaks = open_.back() == Layout::block && !is_first_;
    open_.pop_back();
    if (breaks) {
        new_line();
    }
    out_.put(bracket);
    if (open_.empty()) {
        out_.put('\n');
    }
    is_first_ = false;
    return *this;
}

JsonWriter& JsonWriter::begin_object(Layout layout) {
    return open('{', layout);
}

JsonWriter& JsonWriter::end_object() {
    return close('}');
}

JsonWriter& JsonWriter::begin_array(Layout layout) {
    return open('[', layout);
}

JsonWriter& JsonWriter::end_array() {
    return close(']');
}

JsonWriter& JsonWriter::begin_document() {
    return begin_object().key("version").integer(1);
}

void JsonWriter::write_quoted(std::string_view text) {
    out_.put('"');
    if (has_marked_byte(text, [](std::uint64_t word) { return mark_special(word); })) {
        write_escaped(out_, text);
    } else {
        out_.write(text);
    }
    out_.put('"');
}

JsonWriter& JsonWriter::key(std::string_view name) {
    begin_item();
    write_quoted(name);
    out_.write(": ");
    after_key_ = true;
    return *this;
}

JsonWriter& JsonWriter::literal(std::string_view text) {
    begin_item();
    out_.write(text);
    return *this;
}

JsonWriter& JsonWriter::null() {
    return literal("null");
}

JsonWriter& JsonWriter::boolean(bool value) {
    return literal(value ? "true" : "false");
}

JsonWriter& JsonWriter::integer(std::int64_t value) {
    begin_item();
    char* const start = out_.reserve(max_number_length);
    out_.commit(std::to_chars(start, start + max_number_length, value).ptr - start);
    return *this;
}

JsonWriter& JsonWriter::string(std::string_view text) {
    begin_item();
    write_quoted(text);
    return *this;
}

JsonWriter& JsonWriter::string_or_null(std::string_view text) {
    return text.empty() ? null() : string(text);
}

JsonWriter& JsonWriter::base64(std::string_view bytes) {
    literal("\"");
    write_base64(out_, bytes);
    out_.put('"');
    return *this;
}

JsonWriter& JsonWriter::number(double value) {
    if (!std::isfinite(value)) {
        return null();
    }
    if (value == 0) {
        return literal("0");
    }
    begin_item();
    out_.commit(format_number(out_.reserve(max_number_length), value));
    return *this;
}

JsonWriter& JsonWriter::exact(float value) {
    if (std::isnan(value)) {
        return string(fmt::format("nan:{:08x}", std::bit_cast<std::uint32_t>(value)));
    }
    if (std::isinf(value)) {
        return string(value < 0 ? "-inf" : "inf");
    }
    return value == 0 && std::signbit(value) ? string("-0") : number(value);
}

JsonWriter& JsonWriter::value(const Value& value) {
    if (const auto* text = value.as<std::string>()) {
        return string(*text);
    }
    if (const auto* flag = value.as<bool>()) {
        return boolean(*flag);
    }
    if (const auto* list = value.as<Value::List>()) {
        begin_array(Layout::line);
        for (const Value& item : *list) {
            this->value(item);
        }
        return end_array();
    }
    const std::optional<double> real = number_in(value);
    return real ? number(*real) : null();
}

} // namespace formats
