#include "codecs/voxel/name.hpp"

#include "base/io/bytes.hpp"
#include "base/json/reader.hpp"
#include "base/json/writer.hpp"
#include "base/text/code_page.hpp"
#include "base/text/text.hpp"

#include <algorithm>

namespace formats::voxel {
namespace {

// The engine never shows these names, so any code page that keeps every byte will do.
constexpr CodePage code_page = CodePage::cp1252;

std::string_view bytes_of(const Name& name) {
    return {name.data(), name.size()};
}

} // namespace

std::string text_of(const Name& name) {
    return decode(until_nul(bytes_of(name)), code_page);
}

std::string set_text(Name& name, std::string_view text) {
    const Encoded encoded = encode(text, code_page);
    if (!encoded.problem.empty()) {
        return encoded.problem;
    }
    if (encoded.bytes.size() > name.size() || text.find('\0') != std::string_view::npos) {
        return fmt::format("expected a name of at most {} characters and no NUL, found {}", name.size(),
                           in_quotes(text));
    }
    std::copy_n(encoded.bytes.c_str(), std::min(encoded.bytes.size() + 1, name.size()), name.begin());
    return {};
}

Name with_text(Name name, std::string_view text) {
    if (const std::string problem = set_text(name, text); !problem.empty()) {
        throw Error(problem);
    }
    return name;
}

std::string nearest_name(std::string_view text) {
    const Encoded encoded = encode(text, code_page);
    std::string bytes = encoded.bytes;
    if (!encoded.problem.empty()) {
        bytes = text;
        std::erase_if(bytes, [](char byte) { return static_cast<unsigned char>(byte) > 127; });
    }
    Name name{};
    bytes.copy(name.data(), name.size() - 1);
    return text_of(name);
}

void write_name(JsonWriter& json, const std::string& key, const Name& name) {
    json.key(key).string(text_of(name));
    const std::string_view rest = bytes_of(name).substr(until_nul(bytes_of(name)).size());
    if (rest.find_first_not_of('\0') != std::string_view::npos) {
        json.key(key + "_leftovers").string(to_hex(rest.substr(1)));
    }
}

Name read_name(const JsonValue& object, const std::string& key, std::string_view fallback) {
    Name name{};
    if (const auto leftovers = object.find(key + "_leftovers")) {
        const std::string bytes = leftovers->hex();
        if (bytes.size() >= name.size()) {
            leftovers->expected("at most 15 bytes");
        }
        std::copy_backward(bytes.begin(), bytes.end(), name.end());
    }
    const auto text = object.find(key);
    const std::string problem = set_text(name, text ? text->string() : fallback);
    if (!problem.empty()) {
        text.value_or(object).fail(problem);
    }
    return name;
}

} // namespace formats::voxel
