#include "codecs/archive/mix_name.hpp"

#include "base/text/code_page.hpp"
#include "base/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace formats::archive {

std::string stand_in_name(std::uint32_t id, std::string_view extension) {
    return fmt::format("id-{:08x}{}{}", id, extension.empty() ? "" : ".", extension);
}

std::optional<std::uint32_t> id_of_stand_in(std::string_view name) {
    constexpr std::string_view prefix = "id-";
    name = name.substr(0, name.find('.'));
    if (name.size() != prefix.size() + 8 || !starts_with_any_case(name, prefix)) {
        return std::nullopt;
    }
    std::uint32_t id = 0;
    const char* end = name.data() + name.size();
    if (std::from_chars(name.data() + prefix.size(), end, id, 16).ptr != end) {
        return std::nullopt;
    }
    return id;
}

std::string shown_mix_name(std::string_view stored) {
    std::string shown = decode(stored, CodePage::cp1252);
    std::ranges::replace(shown, '\\', '/');
    return shown;
}

std::optional<std::string> stored_mix_name(std::string_view shown) {
    Encoded stored = encode(shown, CodePage::cp1252);
    if (!stored.problem.empty()) {
        return std::nullopt;
    }
    std::ranges::replace(stored.bytes, '/', '\\');
    return std::move(stored.bytes);
}

} // namespace formats::archive
