#include "codecs/zengin/tree/arrange.hpp"

#include "base/text/byte_scan.hpp"
#include "codecs/zengin/packed_vob.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace formats::zengin {
namespace {

/// Answers a layout's question from the items so far.
std::int32_t latest_number(std::span<const Item> items, std::string_view key, std::uint8_t packed_flags) {
    if (const auto flag = packed_condition(key, packed_flags)) {
        return *flag;
    }
    const bool is_nested = key.starts_with('.');
    for (const Item& item : items | std::views::reverse) {
        if (is_nested && item.is_object()) {
            return item.node == nullptr ? 0 : item.node->value(key.substr(1)).integer();
        }
        if (item.key == key && is_whole_number(item.value.type)) {
            return item.value.integer();
        }
    }
    return 0;
}

std::size_t byte_size(const StoredValue& value) {
    if (value.form == Form::binary) {
        return value.bytes.size();
    }
    return value.type == Type::raw ? value.bytes.size() / 2 : value.floats({}) * sizeof(float);
}

std::int64_t row_number(const Item& item, const FieldLayout& field) {
    return parse_integer(item.key.substr(field.name.size())).value_or(0);
}

/// The two games may each have a row for one field.
inline bool is_for(const Item& item, const FieldLayout& field) {
    const FieldLayout* own = item.field;
    return own == &field ||
           (own != nullptr && own->game && own->name == field.name && own->type == field.type);
}

class Matcher final : public LayoutVisitor {
public:
    Matcher(const Tree& tree, Node& node) : tree_(tree), node_(node) {}

    bool fits() { return walk(*node_.layout, tree_.dialect()) && next_ == node_.items.size(); }

private:
    std::int32_t number(std::string_view key) override {
        return latest_number({node_.items.data(), next_}, key, tree_.spare_flags(node_));
    }

    bool visit(const FieldLayout& field, std::uint32_t row) override {
        if (next_ == node_.items.size() || !is_at(field, row)) {
            return field.is_optional || field.type == Type::opaque;
        }
        Item& item = node_.items[next_];
        const std::uint64_t rows = field.rows.empty() ? 1 : static_cast<std::uint32_t>(number(field.rows));
        item.field = &field;
        ++next_;
        return (field.size == 0 || byte_size(item.value) == rows * field.size) &&
               (field.counted == nullptr || item.value.integer() >= 0);
    }

    [[nodiscard]] bool is_at(const FieldLayout& field, std::uint32_t row) const {
        const Item& item = node_.items[next_];
        return item.value.type == field.type_in(tree_.header.encoding) &&
               (field.is_numbered ? item.key == field.name + std::to_string(row)
                                  : same_bytes(item.key, field.name));
    }

    const Tree& tree_;
    Node& node_;
    std::size_t next_ = 0;
};

class Arranger final : public LayoutVisitor {
public:
    Arranger(Tree& tree, Node& node)
        : tree_(tree), node_(node), pool_(std::exchange(node.items, {})), is_taken_(pool_.size()) {}

    std::vector<Item> arrange() {
        node_.items.reserve(pool_.size() + 2);
        walk(*node_.layout, tree_.dialect());
        node_.fits_layout = true;
        std::vector<Item> left_out;
        for (std::size_t i = 0; i < pool_.size(); ++i) {
            if (!is_taken_[i]) {
                left_out.push_back(pool_[i]);
            }
        }
        return left_out;
    }

private:
    std::int32_t number(std::string_view key) override {
        return latest_number(node_.items, key, tree_.spare_flags(node_));
    }

    bool visit(const FieldLayout& field, std::uint32_t row) override {
        if (const Item* given = take(field, row)) {
            node_.items.push_back(*given);
        } else if (field.is_optional || field.type == Type::opaque) {
            return true;
        } else {
            node_.items.push_back(field.type == Type::object ? object_item({}, default_object(field))
                                                             : Item{{}, default_of(field)});
        }
        Item& item = node_.items.back();
        item.key = field.is_numbered ? tree_.keep(field.name + std::to_string(row)) : field.name;
        item.field = &field;
        if (field.counted != nullptr) {
            if (const std::int32_t count = count_rows(*field.counted); count != item.value.integer()) {
                item.value = tree_.whole_number(item.value.type, count);
            }
        }
        if (node_.items.size() == 1 && field.name == pack_key) {
            node_.is_packed = item.value.integer() != 0;
        }
        return true;
    }

    const Item* take(const FieldLayout& field, std::uint32_t row) {
        const std::int64_t wanted = row < row_numbers_.size() ? row_numbers_[row] : row;
        for (std::size_t tried = 0; tried < pool_.size(); ++tried) {
            // A list must be taken from its start, wherever the last field was.
            cursor_ =
                cursor_ >= pool_.size() || (tried == 0 && row == 0 && !field.count.empty()) ? 0 : cursor_;
            const std::size_t i = cursor_++;
            if (!is_taken_[i] && is_for(pool_[i], field) &&
                (!field.is_numbered || row_number(pool_[i], field) == wanted)) {
                is_taken_[i] = true;
                return &pool_[i];
            }
        }
        return nullptr;
    }

    std::int32_t count_rows(const FieldLayout& counted) {
        std::size_t rows = 0;
        row_numbers_.clear();
        for (const Item& item : pool_) {
            if (!is_for(item, counted)) {
                continue;
            }
            rows += counted.rows.empty() ? 1 : byte_size(item.value) / counted.size;
            if (counted.is_numbered) {
                row_numbers_.push_back(row_number(item, counted));
            }
        }
        std::sort(row_numbers_.begin(), row_numbers_.end());
        return static_cast<std::int32_t>(rows);
    }

    StoredValue default_of(const FieldLayout& field) {
        if (field.name == pack_key) {
            return small_number(field.type, packs_by_convention(tree_.dialect()) ? 1 : 0);
        }
        if (field.is_packed && field.name == "bbox3DWS") {
            // The engine finds a VOB by its box, so that must at least be where the VOB is.
            const auto position = std::find_if(pool_.begin(), pool_.end(),
                                               [](const Item& item) { return item.key == "trafoOSToWSPos"; });
            std::array<float, 6> box{};
            if (position != pool_.end()) {
                position->value.floats(std::span(box).first<3>());
                position->value.floats(std::span(box).last<3>());
            }
            return tree_.floats(field.type, box);
        }
        return default_value(tree_, field);
    }

    Node* default_object(const FieldLayout& field) {
        if (const ClassLayout* section = tree_.layouts->section(field.name)) {
            return &tree_.add_object(*section);
        }
        return field.is_packed && field.name == "visual" ? make_visual(tree_, node_.value("visual").bytes)
                                                         : nullptr;
    }

    Tree& tree_;
    Node& node_;
    std::vector<Item> pool_;
    std::vector<bool> is_taken_;
    std::vector<std::int64_t> row_numbers_; ///< Those that the latest count found, in order.
    std::size_t cursor_ = 0;
};

} // namespace

const FieldLayout* field_for(const Tree& tree, const Node& node, const Item& item, std::size_t& cursor) {
    const FieldLayout* field =
        node.layout == nullptr ? nullptr : node.layout->field(item.key, item.is_object(), cursor);
    const bool is_of_type = field != nullptr && field->type_in(tree.header.encoding) == item.value.type;
    return is_of_type && field->label.empty() ? field : nullptr;
}

void match_layout(const Tree& tree, Node& node) {
    node.fits_layout = node.layout != nullptr && Matcher(tree, node).fits();
    if (!node.fits_layout) {
        std::size_t cursor = 0;
        for (Item& item : node.items) {
            item.field = field_for(tree, node, item, cursor);
        }
    }
}

std::vector<Item> arrange(Tree& tree, Node& node) {
    return Arranger(tree, node).arrange();
}

void insert_item(Node& node, const Item& item) {
    const auto& fields = node.layout->fields;
    auto end = std::find(fields.begin(), fields.end(), item.field);
    // A numbered field goes after the whole of its group.
    while (end != fields.end() && item.field->is_numbered && (*end)->count == item.field->count) {
        ++end;
    }
    const auto earlier = std::find_if(node.items.rbegin(), node.items.rend(), [&](const Item& other) {
        return std::find(fields.begin(), end, other.field) != end;
    });
    node.items.insert(earlier.base(), item);
}

std::optional<std::int32_t> derived_count(const Node& node, const FieldLayout& count) {
    const FieldLayout* counted = count.counted;
    if (counted == nullptr || (!counted->is_numbered && counted->rows.empty())) {
        return std::nullopt;
    }
    if (counted->is_numbered) {
        return static_cast<std::int32_t>(
            std::count_if(node.items.begin(), node.items.end(),
                          [&](const Item& item) { return counted->has_key(item.key); }));
    }
    const Item* rows = node.find(counted->name);
    const std::size_t size = rows == nullptr ? 0 : byte_size(rows->value);
    return size % counted->size == 0 ? std::optional(static_cast<std::int32_t>(size / counted->size))
                                     : std::nullopt;
}

StoredValue default_value(Tree& tree, const FieldLayout& field) {
    const Type type = field.type_in(tree.header.encoding);
    std::string bytes;
    const std::string_view payload = StoredValue{field.default_text, type}.payload(bytes);
    if (field.default_text.empty() && field.rows.empty() && field.size != 0) {
        return tree.bytes(type, std::string(field.size, '\0'));
    }
    return tree.bytes(type, payload);
}

Node* make_visual(Tree& tree, std::string_view file) {
    const ClassLayout* layout = tree.layouts->visual_for(file);
    if (layout == nullptr) {
        return nullptr;
    }
    Node& visual = tree.add_object(*layout);
    if (const FieldLayout* name = layout->field("name")) {
        visual.items.push_back({name->name, tree.bytes(Type::string, file), nullptr, name});
    }
    arrange(tree, visual);
    return &visual;
}

} // namespace formats::zengin
