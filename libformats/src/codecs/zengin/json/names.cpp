#include "codecs/zengin/json/names.hpp"

#include "base/text/text.hpp"
#include "codecs/zengin/packed_vob.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace formats::zengin {

std::vector<std::string> unique_names(const std::vector<Item>& items) {
    std::array<std::unordered_map<std::string_view, std::uint32_t>, 2> uses;
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const Item& item : items) {
        const std::uint32_t use = ++uses[item.is_object() ? 1 : 0][item.key];
        const bool is_plain = use == 1 && key_of_name(item.key) == item.key;
        names.push_back(is_plain ? std::string(item.key) : fmt::format("{}#{}", item.key, use));
    }
    return names;
}

std::string_view key_of_name(std::string_view name) {
    const std::size_t mark = name.rfind('#');
    const std::string_view number = name.substr(mark + 1);
    const bool has_number = mark != std::string_view::npos && !number.empty() &&
                            std::all_of(number.begin(), number.end(), is_digit);
    return has_number ? name.substr(0, mark) : name;
}

std::string_view visual_file_of(const Node& owner, std::string_view object_name) {
    const StoredValue file = object_name == "visual" ? owner.value("visual") : StoredValue{};
    return file.type == Type::string ? file.bytes : std::string_view{};
}

bool is_shareable_visual(const Node& node, std::string_view visual_file) {
    return !visual_file.empty() && node.items.empty() &&
           (node.layout == nullptr || node.layout->fields.empty());
}

bool says_it_is_packed(const Node& node) {
    return !node.items.empty() && node.items[0].key == pack_key && node.items[0].value.integer() != 0;
}

} // namespace formats::zengin
