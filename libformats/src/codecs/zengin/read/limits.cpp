#include "codecs/zengin/read/limits.hpp"

#include "base/text/text.hpp"
#include "codecs/zengin/packed_vob.hpp"

#include <limits>

namespace formats::zengin {
namespace {

template <class T> constexpr Range range{std::numeric_limits<T>::min(), std::numeric_limits<T>::max()};

} // namespace

Range range_of(Type type, Encoding encoding) {
    const bool is_narrow = encoding == Encoding::binary;
    if (type == Type::byte || (type == Type::choice && is_narrow)) {
        return range<std::uint8_t>;
    }
    if (type == Type::word) {
        return range<std::uint16_t>;
    }
    return type == Type::boolean && is_narrow ? range<std::int8_t> : range<std::int32_t>;
}

Range range_of(const Node& node, std::string_view key, Type type, Encoding encoding) {
    const PackedField* packed = node.is_packed ? find_packed_field(key) : nullptr;
    const bool is_bits = packed != nullptr && packed->storage == PackedField::Storage::bits;
    return is_bits ? Range{0, packed->max()} : range_of(type, encoding);
}

std::string value_problem(const StoredValue& value, Encoding encoding) {
    if (encoding == Encoding::ascii) {
        const bool is_broken = value.type == Type::string && value.bytes.find('\n') != std::string_view::npos;
        return is_broken ? "an ASCII archive cannot hold a line break in a string" : "";
    }
    if (is_whole_number(value.type)) {
        const Range allowed = range_of(value.type, encoding);
        if (!allowed.holds(value.integer())) {
            return fmt::format("expected a number from {} to {}, which is what {} stores here, found {}",
                               allowed.min, allowed.max, to_string(encoding), value.integer());
        }
    } else if (encoding == Encoding::binary) {
        if (value.type == Type::string && value.bytes.find('\0') != std::string_view::npos) {
            return "a BINARY archive cannot hold a NUL in a string";
        }
    } else if (std::string scratch;
               value.type != Type::opaque && value.payload(scratch).size() > max_bin_safe_length) {
        return fmt::format("a BIN_SAFE archive holds at most {} bytes in a value, found {}",
                           max_bin_safe_length, value.payload(scratch).size());
    }
    return {};
}

std::string key_problem(std::string_view key, bool is_object, Encoding encoding) {
    using namespace std::string_view_literals;
    bool is_writable = key.size() <= max_bin_safe_length;
    if (is_object) {
        const std::string_view separators = encoding == Encoding::ascii ? " \n"sv : " "sv;
        const std::string_view forbidden = encoding == Encoding::binary ? "\0"sv : separators;
        is_writable = is_writable && !key.empty() && key.find_first_of(forbidden) == std::string_view::npos;
    } else if (encoding == Encoding::ascii) {
        is_writable = is_writable && key.find_first_of("=\n") == std::string_view::npos &&
                      key.find_first_of("[ \t") != 0;
    }
    return is_writable ? std::string()
                       : fmt::format("{} cannot be a name in {}", in_quotes(key), to_string(encoding));
}

} // namespace formats::zengin
