#include "games/gothic/records/fields.hpp"

#include "codecs/zengin/packed_vob.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace formats::gothic {
namespace {

using zengin::Item;
using zengin::Node;
using zengin::ObjectKind;
using zengin::Tree;
using zengin::Type;

class FieldLister {
public:
    FieldLister(const Tree& tree, const std::vector<bool>& is_record) : tree_(tree), is_record_(is_record) {}

    std::vector<FieldSpot> list(const Node& node) {
        spots_.reserve(node.items.size());
        add_items(node, "", 0);
        if (may_repeat_) {
            std::unordered_map<std::string, std::uint32_t> uses;
            for (FieldSpot& spot : spots_) {
                if (const std::uint32_t use = ++uses[spot.name]; use > 1) {
                    spot.name += fmt::format("#{}", use);
                }
            }
        }
        return std::move(spots_);
    }

private:
    void add_items(const Node& node, const std::string& prefix, std::size_t depth) {
        std::uint32_t row = 0;
        for (std::uint32_t i = 0; i < node.items.size(); ++i) {
            const Item& item = node.items[i];
            may_repeat_ = may_repeat_ || !node.fits_layout || item.field->repeats;
            row = i > 0 && node.items[i - 1].field == item.field ? row + 1 : 0;
            if (!item.is_object()) {
                if (item.field == nullptr ||
                    (item.field->counted == nullptr && item.key != zengin::pack_key)) {
                    spots_.push_back({prefix + decode(item.key, tree_.code_page), node.number, i});
                }
                continue;
            }
            if (item.field != nullptr && item.field->is_packed && has_unusual_class(node, item)) {
                spots_.push_back({fmt::format("{}{}{}", prefix, item.key, class_suffix), node.number, i});
            }
            if (depth < max_nesting && is_part(item)) {
                add_items(*item.node, prefix + prefix_of(item, row), depth + 1);
            }
        }
    }

    [[nodiscard]] bool has_unusual_class(const Node& owner, const Item& item) const {
        const auto* usual =
            item.key == "visual" ? tree_.layouts->visual_for(owner.value("visual").bytes) : nullptr;
        return class_of(item.node) != (usual == nullptr ? "" : usual->name);
    }

    /// Whether the object's fields count as this record's.
    bool is_part(const Item& item) {
        const Node* node = item.node;
        if (node == nullptr || (node->number < is_record_.size() && is_record_[node->number]) ||
            node->items.empty()) {
            return false;
        }
        const bool has_records = node->kind == ObjectKind::section &&
                                 (item.key == zengin::vob_tree_section || item.key == "WayNet");
        return (!has_records || node->is_opaque()) && (!node->is_shared || visited_.insert(node).second);
    }

    /// An object that its owner has just one of, and no name for, adds nothing to the name.
    [[nodiscard]] std::string prefix_of(const Item& item, std::uint32_t row) const {
        if (item.field != nullptr && !item.field->label.empty()) {
            const bool is_list = !item.field->count.empty();
            return is_list                    ? fmt::format("{}{}.", item.field->label, row)
                   : item.field->is_save_only ? fmt::format("{}.", item.field->label)
                                              : "";
        }
        return decode(item.key, tree_.code_page) + ".";
    }

    const Tree& tree_;
    const std::vector<bool>& is_record_;
    std::vector<FieldSpot> spots_;
    std::unordered_set<const Node*> visited_;
    bool may_repeat_ = false;
};

} // namespace

std::vector<FieldSpot> list_fields(const Tree& tree, const Node& node, const std::vector<bool>& is_record) {
    return FieldLister(tree, is_record).list(node);
}

const zengin::FieldLayout* settable_field(const Tree& tree, const zengin::ClassLayout* layout,
                                          std::string_view key) {
    if (layout == nullptr || key == zengin::pack_key) {
        return nullptr;
    }
    const auto found = std::ranges::find_if(layout->fields, [&](const zengin::FieldLayout* field) {
        return field->type != Type::object && field->has_key(key) && field->is_in(tree.dialect()) &&
               field->counted == nullptr && !field->repeats;
    });
    return found == layout->fields.end() ? nullptr : *found;
}

std::string_view position_key(std::string_view chain) {
    return chain == "zCWaypoint" ? "position" : "trafoOSToWSPos";
}

std::string_view position_key(const Node& node) {
    const std::string_view key = position_key(node.chain);
    return node.value(key).type == Type::vec3 ? key : std::string_view{};
}

} // namespace formats::gothic
