#include "base/json/reader.hpp"

#include "base/io/bytes.hpp"
#include "base/io/file_buffer.hpp"
#include "base/io/large_pages.hpp"
#include "base/json/syntax.hpp"
#include "base/text/near_names.hpp"
#include "base/text/numbers.hpp"
#include "base/text/text.hpp"
#include "base/text/utf8.hpp"

#include <simdjson.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace formats {

using simdjson::dom::element;
using simdjson::dom::element_type;

// simdjson's DOM rather than On-Demand: scripts reorder keys, and side keys are looked up by name.
struct ParsedJson {
    Source source;
    simdjson::dom::document document;

    [[nodiscard]] JsonValue wrap(element item) const {
        JsonValue value;
        value.document_ = this;
        value.element_ = std::bit_cast<decltype(value.element_)>(item);
        return value;
    }
    static element unwrap(const JsonValue& value) { return std::bit_cast<element>(value.element_); }
};

namespace {

// Each level of a game's tree takes an object and an array, and a little more.
constexpr std::size_t max_json_depth = 4 * max_nesting;

std::string path_step(std::string_view key) {
    const bool is_word = !key.empty() && !is_digit(key.front()) && std::ranges::all_of(key, [](char c) {
        return is_letter(c) || is_digit(c) || c == '_';
    });
    return is_word ? fmt::format(".{}", key) : fmt::format(".\"{}\"", printable(key));
}

/// The way from `from` down to `wanted`, as jq spells it. `passed` counts the values before it.
std::optional<std::string> find_path(element from, element wanted, std::size_t& passed) {
    using Handle = std::array<std::uint64_t, 2>;
    if (std::bit_cast<Handle>(from) == std::bit_cast<Handle>(wanted)) {
        return "";
    }
    ++passed;
    if (from.is_object()) {
        const simdjson::dom::object object = from.get_object().value_unsafe();
        for (const auto member : object) {
            if (const auto rest = find_path(member.value, wanted, passed)) {
                return path_step(member.key) + *rest;
            }
        }
    } else if (from.is_array()) {
        const simdjson::dom::array array = from.get_array().value_unsafe();
        std::size_t index = 0;
        for (const element item : array) {
            if (const auto rest = find_path(item, wanted, passed)) {
                return fmt::format("[{}]{}", index, *rest);
            }
            ++index;
        }
    }
    return std::nullopt;
}

std::string describe(const JsonValue& value) {
    switch (value.type()) {
    case JsonValue::Type::null:
        return "null";
    case JsonValue::Type::boolean:
        return value.boolean() ? "true" : "false";
    case JsonValue::Type::number:
        return format_number(value.number());
    case JsonValue::Type::string:
        return "the string " + in_quotes(value.string());
    case JsonValue::Type::array:
        return "an array of " + counted(value.items().size(), "item");
    case JsonValue::Type::object:
        break;
    }
    return "an object";
}

std::optional<float> special_float(std::string_view text) {
    if (text == "-0" || text == "inf" || text == "-inf") {
        return parse_float(text);
    }
    constexpr std::string_view prefix = "nan:";
    if (!text.starts_with(prefix)) {
        return std::nullopt;
    }
    std::uint32_t bits = 0;
    const char* const end = text.data() + text.size();
    const bool is_hex = std::from_chars(text.data() + prefix.size(), end, bits, 16).ptr == end;
    const auto value = std::bit_cast<float>(bits);
    return is_hex && std::isnan(value) ? std::optional(value) : std::nullopt;
}

simdjson::error_code parse(ParsedJson& json) {
    const std::string_view text = json.source.bytes;
    simdjson::dom::parser parser;
    simdjson::dom::document& document = json.document;
    simdjson::error_code error =
        text.empty() ? simdjson::EMPTY : parser.allocate(text.size(), max_json_depth);
    error = error == simdjson::SUCCESS ? document.allocate(text.size()) : error;
    if (error != simdjson::SUCCESS) {
        return error;
    }
    prefer_large_pages(document.tape.get(), text.size() * sizeof document.tape[0]);
    prefer_large_pages(document.string_buf.get(), text.size());
    static_assert(file_buffer_padding >= simdjson::SIMDJSON_PADDING);
    const bool needs_copy = !is_padded(json.source);
    return parser.parse_into_document(document, text.data(), text.size(), needs_copy).error();
}

template <class T> T get(const JsonValue& value, std::string_view what) {
    T result{};
    if (ParsedJson::unwrap(value).get(result) != simdjson::SUCCESS) {
        value.expected(what);
    }
    return result;
}

} // namespace

JsonValue::Type JsonValue::type() const {
    switch (ParsedJson::unwrap(*this).type()) {
    case element_type::ARRAY:
        return Type::array;
    case element_type::OBJECT:
        return Type::object;
    case element_type::STRING:
        return Type::string;
    case element_type::BOOL:
        return Type::boolean;
    case element_type::NULL_VALUE:
        return Type::null;
    default:
        return Type::number;
    }
}

bool JsonValue::boolean() const {
    return get<bool>(*this, "true or false");
}

double JsonValue::number() const {
    return get<double>(*this, "a number");
}

float JsonValue::exact() const {
    if (is(Type::string)) {
        if (const auto special = special_float(string())) {
            return *special;
        }
    }
    // Anything below the midpoint of the largest float and 2^128 rounds to a finite float.
    constexpr double too_large = 0x1.ffffffp127;
    const double value = number();
    if (std::abs(value) >= too_large) {
        expected("a number that fits a 32-bit float");
    }
    return static_cast<float>(value);
}

std::int64_t JsonValue::integer(std::int64_t min, std::int64_t max) const {
    constexpr double largest_exact = 0x1p53;
    const auto value = get<double>(*this, "a whole number");
    if (value != std::trunc(value)) {
        expected("a whole number");
    }
    if (std::abs(value) > largest_exact || value < static_cast<double>(min) ||
        value > static_cast<double>(max)) {
        expected(fmt::format("a whole number from {} to {}", min, max));
    }
    return static_cast<std::int64_t>(value);
}

std::string_view JsonValue::string() const {
    return get<std::string_view>(*this, "a string");
}

std::string JsonValue::encoded(CodePage page) const {
    Encoded result = encode(string(), page);
    if (!result.problem.empty()) {
        fail(std::move(result.problem));
    }
    return std::move(result.bytes);
}

std::string JsonValue::base64() const {
    auto bytes = from_base64(string());
    if (!bytes) {
        expected("base64");
    }
    return std::move(*bytes);
}

std::string JsonValue::hex() const {
    auto bytes = from_hex(string());
    if (!bytes) {
        expected("pairs of hexadecimal digits");
    }
    return std::move(*bytes);
}

std::vector<JsonValue> JsonValue::items() const {
    const auto array = get<simdjson::dom::array>(*this, "an array");
    std::vector<JsonValue> values;
    values.reserve(array.size());
    for (const element item : array) {
        values.push_back(document_->wrap(item));
    }
    return values;
}

std::vector<JsonValue> JsonValue::items(std::size_t count) const {
    if (is(Type::array)) {
        if (std::vector<JsonValue> values = items(); values.size() == count) {
            return values;
        }
    }
    expected("an array of " + counted(count, "item"));
}

std::vector<JsonMember> JsonValue::members() const {
    const auto object = get<simdjson::dom::object>(*this, "an object");
    std::vector<JsonMember> values;
    values.reserve(object.size());
    for (const auto member : object) {
        values.push_back({member.key, document_->wrap(member.value)});
    }
    return values;
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
    element found;
    if (get<simdjson::dom::object>(*this, "an object").at_key(key).get(found) != simdjson::SUCCESS) {
        return std::nullopt;
    }
    return document_->wrap(found);
}

JsonValue JsonValue::at(std::string_view key) const {
    if (const auto found = find(key)) {
        return *found;
    }
    NearNames keys;
    for (const JsonMember& member : members()) {
        keys.add(member.key);
    }
    const auto near = keys.nearest(key);
    fail(fmt::format("expected the key '{}', found {}", key,
                     near ? in_quotes(*near) : "an object without it"));
}

void JsonValue::allow_only(std::initializer_list<std::string_view> keys) const {
    const auto object = get<simdjson::dom::object>(*this, "an object");
    for (const auto member : object) {
        if (std::ranges::find(keys, member.key) == keys.end()) {
            fail(unknown_name("key", member.key, std::vector<std::string>(keys.begin(), keys.end())));
        }
    }
}

void JsonValue::check_version() const {
    const JsonValue version = at("version");
    if (version.number() != 1) {
        version.expected("version 1, the newest that this modfile reads");
    }
}

Place JsonValue::place() const {
    std::size_t number = 0;
    const std::string path =
        find_path(document_->document.root(), ParsedJson::unwrap(*this), number).value_or("");
    Place place = locate_json_value(document_->source, number);
    place.json_path = path.starts_with('.') ? path : "." + path;
    return place;
}

void JsonValue::fail(std::string message) const {
    throw Error(place(), std::move(message));
}

void JsonValue::expected(std::string_view what) const {
    fail(fmt::format("expected {}, found {}", what, describe(*this)));
}

JsonDocument::JsonDocument(const Source& source) {
    Source text = source;
    if (auto converted = from_utf16(source.bytes)) {
        text = make_source(source.path, std::move(*converted));
    }
    text.bytes.remove_prefix(text.bytes.starts_with(utf8_bom) ? utf8_bom.size() : 0);

    auto parsed = std::make_shared<ParsedJson>();
    parsed->source = text;
    simdjson::error_code error = parse(*parsed);
    if (error != simdjson::SUCCESS) {
        parsed->source = mend_or_locate_fault(text, max_json_depth);
        error = parse(*parsed);
    }
    if (error != simdjson::SUCCESS) {
        throw Error({.file = source.path},
                    fmt::format("cannot read this JSON: {}", simdjson::error_message(error)));
    }
    parsed_ = std::move(parsed);
}

JsonValue JsonDocument::root() const {
    return parsed_->wrap(parsed_->document.root());
}

} // namespace formats
