#include "codecs/zengin/json/values.hpp"

#include "base/text/near_names.hpp"
#include "base/text/text.hpp"
#include "base/text/utf8.hpp"
#include "codecs/zengin/read/limits.hpp"

#include <algorithm>

namespace formats::zengin {
namespace {

constexpr std::size_t word_size = 4;

Holds holds_of(const Item& item) {
    if (item.value.type != Type::raw) {
        return Holds::floats;
    }
    return item.field == nullptr ? Holds::bytes : item.field->holds;
}

bool may_be_misspelt(const StoredValue& value, FloatStyle style) {
    if (value.form != Form::text || value.type == Type::string || value.type == Type::object) {
        return false;
    }
    const bool is_one_digit = value.bytes.size() == 1 && is_digit(value.bytes[0]);
    return !is_one_digit ||
           !(is_whole_number(value.type) || (value.type == Type::real && style == FloatStyle::general));
}

void append_word(std::string& bytes, const JsonValue& json, Holds holds) {
    const auto word = holds == Holds::ints
                          ? std::bit_cast<std::array<char, word_size>>(json.integer<std::int32_t>())
                          : std::bit_cast<std::array<char, word_size>>(json.exact());
    bytes.append(word.data(), word.size());
}

std::size_t position_of(const JsonValue& json, const std::vector<std::string>& names, std::string_view what) {
    const auto found = std::find_if(names.begin(), names.end(), [&](const std::string& name) {
        return equal_any_case(name, json.string());
    });
    if (found == names.end()) {
        json.fail(unknown_name(what, json.string(), names));
    }
    return found - names.begin();
}

} // namespace

void ValueWriter::write_string(std::string_view bytes) {
    if (is_ascii(bytes)) {
        json_.string(bytes);
    } else {
        json_.string(decode(bytes, tree_.code_page));
    }
}

void ValueWriter::write_key(std::string_view bytes) {
    if (is_ascii(bytes)) {
        json_.key(bytes);
    } else {
        json_.key(decode(bytes, tree_.code_page));
    }
}

void ValueWriter::write_number(const Item& item) {
    const std::int32_t number = item.value.integer();
    const bool is_named =
        item.field != nullptr && static_cast<std::uint32_t>(number) < item.field->names.size();
    if (item.value.type == Type::boolean && (number == 0 || number == 1)) {
        json_.boolean(number == 1);
    } else if (item.value.type == Type::choice && is_named) {
        json_.string(item.field->names[number]);
    } else {
        json_.integer(number);
    }
}

void ValueWriter::write_words(std::string_view bytes, bool are_floats) {
    json_.begin_array(one_line);
    for (std::size_t offset = 0; offset < bytes.size(); offset += word_size) {
        if (are_floats) {
            json_.exact(load<float>(bytes, offset));
        } else {
            json_.integer(load<std::int32_t>(bytes, offset));
        }
    }
    json_.end_array();
}

void ValueWriter::write_raw(const Item& item, std::string_view bytes) {
    const Holds holds = holds_of(item);
    const bool has_rows = item.field != nullptr && !item.field->rows.empty();
    const std::size_t unit = has_rows ? item.field->size : word_size;
    if (holds == Holds::bits && bytes.size() == 1) {
        const auto names = item.field->bit_names();
        json_.begin_array(one_line);
        for (std::size_t bit = 0; bit < names.size(); ++bit) {
            if (((load<std::uint8_t>(bytes) >> bit) & 1) != 0) {
                json_.string(names[bit]);
            }
        }
        json_.end_array();
    } else if (holds == Holds::bytes || holds == Holds::bits || bytes.size() % unit != 0) {
        json_.string(to_hex(bytes));
    } else if (has_rows) {
        json_.begin_array();
        for (std::size_t offset = 0; offset < bytes.size(); offset += unit) {
            write_words(bytes.substr(offset, unit), holds == Holds::floats);
        }
        json_.end_array();
    } else {
        write_words(bytes, holds == Holds::floats);
    }
}

bool ValueWriter::write_value(const Item& item) {
    const Type type = item.value.type;
    if (is_whole_number(type)) {
        write_number(item);
        return has_spelling(item);
    }
    const std::string_view bytes = item.value.payload(scratch_);
    if (type == Type::string) {
        write_string(bytes);
    } else if (type == Type::real) {
        json_.exact(load<float>(bytes));
    } else if (type == Type::color) {
        json_.numbers(item.value.color());
    } else {
        write_raw(item, bytes);
    }
    return item.quirks != nullptr || is_misspelt(item.value, bytes);
}

void ValueWriter::write_entry(const Item& item) {
    json_.key("key");
    write_string(item.key);
    json_.key("type").string(to_string(item.value.type)).key("value");
    if (write_value(item)) {
        json_.key("spelling");
        write_spelling(item);
    }
}

bool ValueWriter::is_misspelt(const StoredValue& value) {
    return may_be_misspelt(value, tree_.float_style) && is_misspelt(value, value.payload(scratch_));
}

bool ValueWriter::is_misspelt(const StoredValue& value, std::string_view payload) {
    if (!may_be_misspelt(value, tree_.float_style)) {
        return false;
    }
    regular_text_.clear();
    write_text(regular_sink_, {payload, value.type, Form::binary}, tree_.float_style);
    regular_sink_.flush();
    return regular_text_ != value.bytes;
}

bool ValueWriter::has_spelling(const Item& item) {
    return item.quirks != nullptr || is_misspelt(item.value);
}

void ValueWriter::write_spelling(const Item& item) {
    const auto member = [&](std::string_view key, std::optional<std::string_view> text) {
        if (text) {
            json_.key(key);
            write_string(*text);
        }
    };
    const Quirks quirks = item.quirks == nullptr ? Quirks{} : *item.quirks;
    json_.begin_object(one_line);
    member("gap", quirks.gap);
    member(item.is_object() ? "head" : "type",
           quirks.spelling.empty() ? std::nullopt : std::optional(quirks.spelling));
    member("value", is_misspelt(item.value) ? std::optional(item.value.bytes) : std::nullopt);
    member("end_gap", quirks.end_gap);
    json_.end_object();
}

std::string_view ValueReader::read_string(const JsonValue& json) {
    const std::string_view text = json.string();
    if (is_ascii(text)) {
        return text;
    }
    const Encoded encoded = encode(text, tree_.code_page);
    if (!encoded.problem.empty()) {
        json.fail(encoded.problem + "; the document's 'codepage' can state another");
    }
    return tree_.keep(encoded.bytes);
}

std::string_view ValueReader::read_key(const JsonValue& where, std::string_view text, bool is_object) {
    Encoded key = encode(text, tree_.code_page);
    if (key.problem.empty()) {
        key.problem = key_problem(key.bytes, is_object, tree_.header.encoding);
    }
    if (!key.problem.empty()) {
        where.fail(key.problem);
    }
    return tree_.keep(key.bytes);
}

Type ValueReader::read_type(const JsonValue& where, std::string_view name) {
    const auto type = parse_type(name);
    if (!type || type == Type::opaque) {
        where.fail(unknown_name("type", name, type_names()));
    }
    return stored_type(*type, tree_.header.encoding);
}

std::int32_t ValueReader::read_number(const JsonValue& json, const Item& item) {
    const Type type = item.value.type;
    if (type == Type::boolean && !json.is(JsonValue::Type::number)) {
        return json.boolean() ? 1 : 0;
    }
    if (type == Type::choice && json.is(JsonValue::Type::string) && item.field != nullptr &&
        !item.field->names.empty()) {
        const auto& names = item.field->names;
        const auto exact = std::find(names.begin(), names.end(), json.string());
        return static_cast<std::int32_t>(exact != names.end()
                                             ? exact - names.begin()
                                             : position_of(json, {names.begin(), names.end()}, item.key));
    }
    return json.integer<std::int32_t>();
}

StoredValue ValueReader::read_color(const JsonValue& json) {
    Color color{};
    const auto levels = json.items(color.size());
    std::transform(levels.begin(), levels.end(), color.begin(),
                   [](const JsonValue& level) { return level.integer<std::uint8_t>(); });
    return tree_.bytes(Type::color, color_payload(color));
}

StoredValue ValueReader::read_bits(const JsonValue& json, const FieldLayout& field) {
    if (json.is(JsonValue::Type::number)) {
        return small_number(Type::raw, json.integer<std::uint8_t>());
    }
    const auto names = field.bit_names();
    unsigned bits = 0;
    for (const JsonValue& name : json.items()) {
        bits |= 1U << position_of(name, names, "flag");
    }
    return small_number(Type::raw, static_cast<std::uint8_t>(bits));
}

StoredValue ValueReader::read_raw(const JsonValue& json, const Item& item) {
    const Type type = item.value.type;
    const Holds holds = holds_of(item);
    if (holds == Holds::bytes || (type != Type::vec3 && json.is(JsonValue::Type::string))) {
        return tree_.bytes(type, json.hex());
    }
    if (holds == Holds::bits) {
        return read_bits(json, *item.field);
    }
    scratch_.clear();
    const bool has_rows = item.field != nullptr && !item.field->rows.empty();
    for (const JsonValue& element : type == Type::vec3 ? json.items(3) : json.items()) {
        if (!has_rows) {
            append_word(scratch_, element, holds);
            continue;
        }
        for (const JsonValue& number : element.items(item.field->size / word_size)) {
            append_word(scratch_, number, holds);
        }
    }
    return tree_.bytes(type, scratch_);
}

void ValueReader::read_value(const JsonValue& json, Item& item) {
    const Type type = item.value.type;
    if (is_whole_number(type)) {
        item.value = tree_.whole_number(type, read_number(json, item));
    } else if (type == Type::string) {
        item.value = {read_string(json), type, Form::binary};
    } else if (type == Type::real) {
        item.value = tree_.floats(type, std::array{json.exact()});
    } else if (type == Type::color) {
        item.value = read_color(json);
    } else {
        item.value = read_raw(json, item);
    }
    if (std::string problem = value_problem(item.value, tree_.header.encoding); !problem.empty()) {
        json.fail(std::move(problem));
    }
}

Item ValueReader::read_entry(const JsonValue& json) {
    json.allow_only({"key", "type", "value", "spelling"});
    const JsonValue key = json.at("key");
    const JsonValue type = json.at("type");
    Item item{read_key(key, key.string(), false), {.type = read_type(type, type.string())}};
    if (item.is_object()) {
        type.expected("the type of a plain value");
    }
    read_value(json.at("value"), item);
    if (const auto spelling = json.find("spelling")) {
        read_spelling(*spelling, item);
    }
    return item;
}

void ValueReader::read_spelling(const JsonValue& json, Item& item) {
    json.allow_only({"gap", "head", "type", "value", "end_gap"});
    Quirks quirks;
    for (const auto& [key, value] : json.members()) {
        const std::string_view text = read_string(value);
        if (key == "gap" || key == "end_gap") {
            (key == "gap" ? quirks.gap : quirks.end_gap) = text;
        } else if (text.find('\n') != std::string_view::npos) {
            value.expected("one line");
        } else if (key != "value") {
            quirks.spelling = text;
        } else if (!item.is_object() && item.value.type != Type::opaque) {
            item.value = tree_.respelled(item.value, text);
        }
    }
    item.quirks = tree_.keep(quirks);
}

} // namespace formats::zengin
