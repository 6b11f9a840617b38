#include "base/text/text.hpp"
#include "codecs/zengin/json/header.hpp"
#include "codecs/zengin/json/json.hpp"
#include "codecs/zengin/json/names.hpp"
#include "codecs/zengin/json/values.hpp"
#include "codecs/zengin/packed_vob.hpp"
#include "codecs/zengin/tree/arrange.hpp"
#include "codecs/zengin/tree/vob_forest.hpp"
#include "codecs/zengin/tree/waynet.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace formats::zengin {
namespace {

/// An item under the name that it has in `fields` or `objects`.
struct Member {
    const Item* item;
    std::string_view name;
};

bool has_quirks(const Node& node) {
    return std::any_of(node.items.begin(), node.items.end(),
                       [](const Item& item) { return item.quirks != nullptr; });
}

/// Whether the names alone say what order the items come in.
bool is_in_layout_order(const Node& node) {
    return node.fits_layout && std::none_of(node.items.begin(), node.items.end(),
                                            [](const Item& item) { return item.field->repeats; });
}

class Exporter {
public:
    Exporter(const Tree& tree, JsonWriter& json)
        : tree_(tree), json_(json), values_(tree, json), visual_files_(tree.node_count()) {}

    void write_top_level() {
        const std::vector<Item>& items = tree_.root().items;
        const bool has_values = !std::all_of(items.begin(), items.end(), std::mem_fn(&Item::is_object));
        json_.key(has_values ? "entries" : "objects").begin_array();
        for (const Item& item : items) {
            if (!item.is_object()) {
                write_entry(item);
            } else if (has_values) {
                json_.begin_object().key("key");
                values_.write_string(item.key);
                json_.key("type").string("object").key("value");
                write_object(item, item.key);
                json_.end_object();
            } else {
                write_object(item, no_name);
            }
        }
        json_.end_array();
    }

private:
    void write_entry(const Item& item) {
        json_.begin_object(one_line);
        values_.write_entry(item);
        json_.end_object();
    }

    [[nodiscard]] bool is_written(const Node& node) const { return visual_files_[node.number].has_value(); }

    /// `visual_file` is what the owner's `visual` string says, for its visual object.
    void write_object(const Item& item, std::string_view usual_name, std::string_view visual_file = {}) {
        if (item.node == nullptr && item.quirks == nullptr && item.key == usual_name) {
            json_.null();
            return;
        }
        const bool is_short = item.node == nullptr || item.node->items.empty() || is_written(*item.node);
        json_.begin_object(is_short ? one_line : JsonWriter::Layout::block);
        write_members(item, usual_name, visual_file);
        json_.end_object();
    }

    void write_members(const Item& item, std::string_view usual_name, std::string_view visual_file = {}) {
        if (item.key != usual_name) {
            json_.key("name");
            values_.write_string(item.key);
        }
        if (item.quirks != nullptr) {
            json_.key("spelling");
            values_.write_spelling(item);
        }
        const Node* node = item.node;
        if (node == nullptr) {
            json_.key("class").null();
        } else if (node->kind != ObjectKind::definition) {
            write_literal_head(*node);
            write_content(item.key, *node);
        } else if (!is_written(*node)) {
            visual_files_[node->number] = visual_file;
            write_class(*node);
            write_content(item.key, *node);
        } else if (is_shareable_visual(*node, visual_file) &&
                   equal_any_case(*visual_files_[node->number], visual_file)) {
            // In full at every user, so that any of them can be removed or copied.
            write_class(*node);
        } else {
            json_.key("ref").integer(node->number);
        }
    }

    void write_literal_head(const Node& node) {
        if (node.kind == ObjectKind::null) {
            json_.key("class").null();
        } else if (node.kind == ObjectKind::reference) {
            json_.key("dangling").boolean(true);
        }
        if (node.version != 0) {
            json_.key("version").integer(node.version);
        }
        if (node.index != 0U) {
            json_.key("index").integer(node.index.value_or(0));
        }
    }

    void write_class(const Node& node) {
        const std::string_view name = first_of_chain(node.chain);
        json_.key("class");
        values_.write_string(name);
        const bool is_own = node.layout != nullptr && node.layout->name == name;
        if (!is_own || node.chain != node.layout->chain) {
            json_.key("chain");
            values_.write_string(node.chain);
        }
        json_.key("version").integer(node.version);
        if (node.is_shared || name == "zCWaypoint") {
            json_.key("id").integer(node.number);
        }
        if (tree_.numbering) {
            json_.key("index").integer(node.index.value_or(0));
        }
    }

    void write_content(std::string_view name, const Node& node) {
        if (node.is_opaque()) {
            json_.key("base64").base64(node.items[0].value.bytes);
            write_field_spellings({{node.items.data(), opaque_key}});
            return;
        }
        if (node.kind == ObjectKind::section && name == vob_tree_section) {
            if (const auto forest = read_forest(tree_, node)) {
                write_forest(*forest);
            } else {
                write_in_order(node);
            }
        } else if (const auto net = has_quirks(node) ? std::nullopt : read_waynet(node);
                   net && has_only_waypoints(*net)) {
            write_by_layout(node, false);
            write_waynet(*net);
        } else if (is_in_layout_order(node) && is_packed_as_stated(node)) {
            write_by_layout(node, true);
        } else if (!node.items.empty() || node.layout != nullptr) {
            write_in_order(node);
        }
    }

    static bool has_only_waypoints(const Waynet& net) {
        return std::all_of(net.waypoints.begin(), net.waypoints.end(),
                           [](const Waynet::Point& point) { return point.item.node->chain == "zCWaypoint"; });
    }

    static bool is_packed_as_stated(const Node& node) { return node.is_packed == says_it_is_packed(node); }

    [[nodiscard]] bool is_worked_out(const Node& node, const Item& item, bool is_by_layout) const {
        if (item.field == nullptr) {
            return false;
        }
        if (item.field->counted != nullptr) {
            return is_by_layout ||
                   (node.find(item.key) == &item && derived_count(node, *item.field) == item.value.integer());
        }
        return is_by_layout && item.key == pack_key &&
               item.value.integer() == (packs_by_convention(tree_.dialect()) ? 1 : 0);
    }

    void write_fields(const Node& node, const std::vector<Member>& members, bool is_by_layout) {
        bool is_open = false;
        bool has_spellings = false;
        for (const auto& [item, name] : members) {
            if (item->is_object() || is_worked_out(node, *item, is_by_layout)) {
                has_spellings |= !item->is_object() && values_.has_spelling(*item);
                continue;
            }
            if (!std::exchange(is_open, true)) {
                json_.key("fields").begin_object();
            }
            values_.write_key(name);
            has_spellings |= values_.write_value(*item);
        }
        if (is_open) {
            json_.end_object();
        }
        if (node.spare_flags) {
            json_.key("spare_flags").integer(*node.spare_flags);
        }
        if (has_spellings) {
            write_field_spellings(members);
        }
    }

    void write_field_spellings(const std::vector<Member>& members) {
        bool is_open = false;
        for (const auto& [item, name] : members) {
            if (item->is_object() || !values_.has_spelling(*item)) {
                continue;
            }
            if (!std::exchange(is_open, true)) {
                json_.key("field_spellings").begin_object();
            }
            values_.write_key(name);
            values_.write_spelling(*item);
        }
        if (is_open) {
            json_.end_object();
        }
    }

    void write_objects(const Node& node, const std::vector<Member>& members, bool is_by_layout) {
        const auto list_of = [&](std::size_t i) {
            const FieldLayout* field = i < members.size() && is_by_layout ? members[i].item->field : nullptr;
            return field != nullptr && !field->label.empty() && !field->count.empty() ? field : nullptr;
        };
        bool is_open = false;
        for (std::size_t i = 0; i < members.size(); ++i) {
            const Item& item = *members[i].item;
            if (!item.is_object()) {
                continue;
            }
            if (!std::exchange(is_open, true)) {
                json_.key("objects").begin_object();
            }
            const FieldLayout* list = list_of(i);
            if (list == nullptr) {
                values_.write_key(members[i].name);
            } else if (list_of(i - 1) != list) {
                json_.key(list->label).begin_array();
            }
            write_object(item, item.key, visual_file_of(node, item.key));
            if (list != nullptr && list_of(i + 1) != list) {
                json_.end_array();
            }
        }
        if (is_open) {
            json_.end_object();
        }
    }

    void write_by_layout(const Node& node, bool with_objects) {
        std::vector<Member> members;
        members.reserve(node.items.size());
        for (const Item& item : node.items) {
            members.emplace_back() = {&item, item.field->label.empty() ? item.key : item.field->label};
        }
        write_fields(node, members, true);
        if (with_objects) {
            write_objects(node, members, true);
        }
    }

    void write_in_order(const Node& node) {
        const std::vector<std::string> names = unique_names(node.items);
        std::vector<Member> members;
        for (std::size_t i = 0; i < names.size(); ++i) {
            members.push_back({&node.items[i], names[i]});
        }
        write_fields(node, members, false);
        write_objects(node, members, false);
        if (!is_packed_as_stated(node)) {
            json_.key("packed").boolean(node.is_packed);
        }
        json_.key("order").begin_array(one_line);
        for (const auto& [item, name] : members) {
            values_.write_string(fmt::format("{}={}", name, to_string(item->value.type)));
        }
        json_.end_array();
    }

    void write_forest(const VobForest& forest) {
        const auto children = children_of(tree_, forest);
        if (forest.miscounted_size) {
            json_.key("miscounted_vobs").integer(static_cast<std::int64_t>(*forest.miscounted_size));
        }
        write_branches(forest, children, forest.branches.size());
    }

    void write_branches(const VobForest& forest, const std::vector<std::vector<std::uint32_t>>& children,
                        std::size_t parent) {
        const bool is_root = parent == forest.branches.size();
        const Item& count = is_root ? *forest.root_count : *forest.branches[parent].count;
        if (values_.has_spelling(count) ||
            !is_regular_count(count, is_root ? 0 : parent + 1, children[parent].size())) {
            json_.key("childs");
            write_entry(count);
        }
        json_.key("children").begin_array();
        for (const std::uint32_t child : children[parent]) {
            json_.begin_object();
            write_members(forest.branches[child].vob, no_name);
            write_branches(forest, children, child);
            json_.end_object();
        }
        json_.end_array();
    }

    void write_waynet(const Waynet& net) {
        json_.key("waypoints").begin_array();
        for (const Waynet::Point& point : net.waypoints) {
            json_.begin_object();
            write_members(point.item, point.item.key);
            if (point.is_always_listed) {
                json_.key("listed").boolean(true);
            }
            json_.end_object();
        }
        json_.end_array().key("ways").begin_array();
        for (const auto& [from, to] : net.ways) {
            json_.begin_array(one_line).integer(from.node->number).integer(to.node->number).end_array();
        }
        json_.end_array();
    }

    const Tree& tree_;
    JsonWriter& json_;
    ValueWriter values_;
    /// By node: none until it is written, then the file that its first user names.
    std::vector<std::optional<std::string_view>> visual_files_;
};

} // namespace

void write_json(const Tree& tree, JsonWriter& json) {
    write_json_header(tree, json);
    Exporter(tree, json).write_top_level();
}

} // namespace formats::zengin
