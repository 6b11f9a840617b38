#pragma once

#include "base/io/source.hpp"
#include "base/text/code_page.hpp"

#include <array>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace formats {

struct JsonMember;
struct ParsedJson;

/// A value inside a JsonDocument, which must outlive it. Asking for the wrong type throws an Error
/// with the file, the JSON path, what was expected and what was found.
class JsonValue {
public:
    enum class Type : std::uint8_t { null, boolean, number, string, array, object };

    [[nodiscard]] Type type() const;
    [[nodiscard]] bool is(Type wanted) const { return type() == wanted; }

    [[nodiscard]] bool boolean() const;
    [[nodiscard]] double number() const;
    /// A float as `JsonWriter::exact` writes it.
    [[nodiscard]] float exact() const;
    /// A whole number in a range. `1.0` and `1e3` count, since jq may write those.
    [[nodiscard]] std::int64_t integer(std::int64_t min, std::int64_t max) const;
    template <class T> [[nodiscard]] T integer() const {
        static_assert(sizeof(T) <= 4 || std::is_signed_v<T>);
        return static_cast<T>(integer(std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
    }
    [[nodiscard]] std::string_view string() const;
    /// A string as the bytes of a code page.
    [[nodiscard]] std::string encoded(CodePage page) const;
    [[nodiscard]] std::string base64() const;
    [[nodiscard]] std::string hex() const;

    [[nodiscard]] std::vector<JsonValue> items() const;
    /// The items of an array that must have this many.
    [[nodiscard]] std::vector<JsonValue> items(std::size_t count) const;
    /// In file order, repeated keys included.
    [[nodiscard]] std::vector<JsonMember> members() const;
    [[nodiscard]] std::optional<JsonValue> find(std::string_view key) const;
    [[nodiscard]] JsonValue at(std::string_view key) const;
    /// Fails on any other key, so that a misspelt one is not dropped silently.
    void allow_only(std::initializer_list<std::string_view> keys) const;
    /// Fails unless this is an object whose `version` we can read.
    void check_version() const;

    /// The file and JSON path. It searches the document, so it is for errors and findings only.
    [[nodiscard]] Place place() const;
    [[noreturn]] void fail(std::string message) const;
    /// Fails with "expected WHAT, found ...".
    [[noreturn]] void expected(std::string_view what) const;

private:
    friend struct ParsedJson;
    JsonValue() = default;

    const ParsedJson* document_ = nullptr;
    std::array<std::uint64_t, 2> element_{}; // simdjson's handle, kept out of this header
};

struct JsonMember {
    std::string_view key;
    JsonValue value;
};

class JsonDocument {
public:
    /// Takes UTF-8 or UTF-16. Throws an Error with the line and column of a syntax fault.
    explicit JsonDocument(const Source& source);

    [[nodiscard]] JsonValue root() const;

private:
    std::shared_ptr<const ParsedJson> parsed_;
};

} // namespace formats
