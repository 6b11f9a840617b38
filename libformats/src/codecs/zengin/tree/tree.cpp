#include "codecs/zengin/tree/tree.hpp"

#include "base/text/text.hpp"
#include "codecs/zengin/packed_vob.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

namespace formats::zengin {

const Item* Node::find(std::string_view key, bool is_object) const {
    const auto found = std::find_if(items.begin(), items.end(), [&](const Item& item) {
        return item.key == key && item.is_object() == is_object;
    });
    return found == items.end() ? nullptr : &*found;
}

Item* Node::find(std::string_view key, bool is_object) {
    return const_cast<Item*>(std::as_const(*this).find(key, is_object));
}

StoredValue Node::value(std::string_view key) const {
    const Item* item = find(key);
    return item == nullptr ? StoredValue{} : item->value;
}

Tree::Tree(std::string file, std::shared_ptr<const Layouts> class_layouts)
    : path(std::move(file)), layouts(std::move(class_layouts)),
      memory_(std::make_unique<std::pmr::monotonic_buffer_resource>()) {
    add_node(ObjectKind::section);
}

Node& Tree::add_node(ObjectKind kind) {
    Node& node = nodes_.emplace_back();
    node.kind = kind;
    node.number = static_cast<std::uint32_t>(nodes_.size() - 1);
    return node;
}

Node& Tree::add_object(const ClassLayout& layout) {
    Node& node = add_node(layout.is_section ? ObjectKind::section : ObjectKind::definition);
    node.chain = layout.chain;
    node.layout = &layout;
    node.version = layout.versions[static_cast<std::size_t>(game)];
    return node;
}

std::string_view Tree::keep(std::string_view bytes) {
    if (bytes.empty()) {
        return "";
    }
    auto* const copy = static_cast<char*>(memory_->allocate(bytes.size(), 1));
    std::copy(bytes.begin(), bytes.end(), copy);
    return {copy, bytes.size()};
}

const Quirks* Tree::keep(const Quirks& quirks) {
    return &quirks_.emplace_back(quirks);
}

StoredValue Tree::whole_number(Type type, std::int32_t number) {
    if (number >= 0 && number <= std::numeric_limits<std::int8_t>::max()) {
        return small_number(type, static_cast<std::uint8_t>(number));
    }
    return bytes(type, {reinterpret_cast<const char*>(&number), sizeof number});
}

StoredValue Tree::floats(Type type, std::span<const float> numbers) {
    return bytes(type, {reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()});
}

StoredValue Tree::respelled(const StoredValue& value, std::string_view old_spelling) {
    const StoredValue old{old_spelling, value.type, Form::text};
    std::string scratch;
    std::string old_scratch;
    if (value.type == Type::string || header.encoding != Encoding::ascii) {
        return value;
    }
    if (old.payload(old_scratch) == value.payload(scratch)) {
        return {keep(old_spelling), value.type, Form::text};
    }
    const bool is_list = value.type == Type::vec3 || value.type == Type::raw_floats;
    const std::vector<float> numbers = is_list ? value.floats() : std::vector<float>{};
    if (!is_list || !old.is_well_formed() || old.floats({}) != numbers.size()) {
        return value;
    }
    Sink text;
    for (const float number : numbers) {
        const auto word = leading_float(old_spelling);
        if (std::bit_cast<std::uint32_t>(word.value) == std::bit_cast<std::uint32_t>(number)) {
            text.write(old_spelling.substr(0, word.length));
        } else {
            text.write(text.size() == 0 ? "" : " ");
            write_float(text, number, float_style);
        }
        old_spelling.remove_prefix(word.length);
    }
    text.write(old_spelling);
    return {keep(text.take()), value.type, Form::text};
}

std::uint8_t Tree::spare_flags(const Node& node) const {
    return node.is_packed ? node.spare_flags.value_or(usual_spare_flags(game, header.is_save)) : 0;
}

void Tree::fail(std::string message) const {
    throw Error({.file = path}, std::move(message));
}

std::string_view class_of(const Node* node) {
    return node != nullptr && node->kind == ObjectKind::definition ? first_of_chain(node->chain) : "";
}

std::string_view name_key(const Node& node) {
    for (const std::string_view key : name_keys) {
        if (const Item* item = node.find(key); item != nullptr && item->value.type == Type::string) {
            return key;
        }
    }
    return {};
}

std::string describe(const Tree& tree, const Node& node) {
    if (node.kind != ObjectKind::definition) {
        return std::string(node.layout != nullptr ? node.layout->name
                           : node.number == 0     ? "the file"
                                                  : "a section");
    }
    const std::string class_name = printable(decode(class_of(&node), tree.code_page));
    const std::string_view own_name = node.value(name_key(node)).bytes;
    const std::string_view name = own_name.empty() ? node.value("visual").bytes : own_name;
    return name.empty() ? class_name : class_name + " " + in_quotes(decode(name, tree.code_page));
}

} // namespace formats::zengin
