#include "codecs/zengin/json/content.hpp"

#include "base/text/near_names.hpp"
#include "base/text/text.hpp"
#include "codecs/zengin/json/names.hpp"
#include "codecs/zengin/read/limits.hpp"
#include "codecs/zengin/tree/arrange.hpp"

#include <algorithm>
#include <map>

namespace formats::zengin {
namespace {

std::vector<JsonMember> members_of(const std::optional<JsonValue>& object) {
    return object ? object->members() : std::vector<JsonMember>{};
}

std::string_view json_name(const FieldLayout& field) {
    return field.label.empty() ? std::string_view(field.name) : field.label;
}

[[noreturn]] void fail_unknown(const Tree& tree, const Node& node, const JsonMember& member, bool is_object) {
    if (node.layout == nullptr) {
        member.value.fail(fmt::format("expected {} in 'order', with its type", in_quotes(member.key)));
    }
    std::vector<std::string> names;
    for (const FieldLayout* field : node.layout->fields) {
        if ((field->type == Type::object) == is_object && field->is_in(tree.dialect())) {
            names.push_back(std::string(json_name(*field)) + (field->is_numbered ? "0" : ""));
        }
    }
    member.value.fail(unknown_name(fmt::format("{} {}", node.layout->name, is_object ? "object" : "field"),
                                   member.key, names));
}

/// An item with the type that the class gives the member, and its value.
Item read_known_value(Tree& tree, const Node& node, const JsonMember& member, std::size_t& cursor) {
    const FieldLayout* field =
        node.layout == nullptr ? nullptr : node.layout->field(member.key, false, cursor);
    if (field == nullptr || field->type == Type::opaque) {
        fail_unknown(tree, node, member, false);
    }
    Item item{member.key, {.type = field->type_in(tree.header.encoding)}, nullptr, field};
    ValueReader(tree).read_value(member.value, item);
    return item;
}

const FieldLayout& known_object(const Tree& tree, const Node& node, const JsonMember& member) {
    if (node.layout != nullptr) {
        for (const FieldLayout* field : node.layout->fields) {
            if (field->type == Type::object &&
                (field->label.empty() ? field->has_key(member.key) : field->label == member.key)) {
                return *field;
            }
        }
    }
    fail_unknown(tree, node, member, true);
}

/// What can be said only once the node is whole: sizes, packed ranges and stated counts.
void check_arranged(const Tree& tree, const Node& node, const std::vector<JsonMember>& fields,
                    std::span<const Item> given) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const Item& item = given[i];
        const FieldLayout& field = *item.field;
        const std::size_t size = item.value.bytes.size();
        const bool is_bad_size =
            field.size != 0 && (field.rows.empty() ? size != field.size : size % field.size != 0);
        if (is_bad_size && field.is_in(tree.dialect())) {
            const bool is_list = fields[i].value.is(JsonValue::Type::array);
            fields[i].value.expected(is_list ? counted(field.size / sizeof(float), "number")
                                             : counted(field.size, "byte"));
        }
        if (field.counted != nullptr && node.value(item.key).integer() != item.value.integer()) {
            fields[i].value.expected(
                fmt::format("{}, the number there are, or no count at all", node.value(item.key).integer()));
        }
        if (node.is_packed && field.is_packed && is_whole_number(field.type)) {
            const Range range = range_of(node, item.key, field.type, tree.header.encoding);
            if (!range.holds(item.value.integer())) {
                fields[i].value.expected(
                    fmt::format("a number from {} to {} in a packed VOB", range.min, range.max));
            }
        }
    }
}

/// Hands out the members of `fields` or `objects` by name, and knows which are left.
class MemberPool {
public:
    explicit MemberPool(const std::optional<JsonValue>& object) {
        for (const JsonMember& member : members_of(object)) {
            members_.insert_or_assign(member.key, member.value);
        }
    }

    std::optional<JsonValue> take(std::string_view name) {
        auto member = members_.extract(name);
        return member ? std::optional(member.mapped()) : std::nullopt;
    }
    [[nodiscard]] const std::map<std::string_view, JsonValue>& left() const { return members_; }

private:
    std::map<std::string_view, JsonValue> members_;
};

class OrderReader {
public:
    OrderReader(Tree& tree, Node& node, const JsonContent& content, const ObjectReader& read_object)
        : tree_(tree), node_(node), values_(tree), read_object_(read_object), fields_(content.fields),
          objects_(content.objects), spellings_(content.spellings) {}

    void read(const JsonValue& order) {
        for (const JsonValue& step : order.items()) {
            read_step(step);
        }
        for (const auto& [name, json] : fields_.left()) {
            insert_item(node_, read_known_value(tree_, node_, {name, json}, cursor_));
        }
        for (const auto& [name, json] : objects_.left()) {
            const FieldLayout& field = known_object(tree_, node_, {name, json});
            if (!field.label.empty()) {
                json.fail(fmt::format("expected {} in 'order', with its type", in_quotes(name)));
            }
            Item item = read_object_(json, name, visual_file_of(node_, name));
            item.field = &field;
            insert_item(node_, item);
        }
        for (const auto& [key, spelling] : counts_) {
            Item& count = *node_.find(key);
            count.value =
                tree_.whole_number(count.value.type, derived_count(node_, *count.field).value_or(0));
            if (spelling) {
                values_.read_spelling(*spelling, count);
            }
        }
    }

private:
    void read_step(const JsonValue& step) {
        const std::string_view text = step.string();
        const std::size_t equals = text.rfind('=');
        if (equals == std::string_view::npos) {
            step.expected("'NAME=TYPE'");
        }
        const std::string_view name = text.substr(0, equals);
        Item item{{}, {.type = values_.read_type(step, text.substr(equals + 1))}};
        item.key = values_.read_key(step, key_of_name(name), item.is_object());
        item.field = field_for(tree_, node_, item, cursor_);
        const auto json = (item.is_object() ? objects_ : fields_).take(name);
        const auto spelling = item.is_object() ? std::nullopt : spellings_.take(name);
        if (json && item.is_object()) {
            const FieldLayout* field = item.field;
            item = read_object_(*json, item.key, visual_file_of(node_, item.key));
            item.field = field;
        } else if (json) {
            values_.read_value(*json, item);
            if (spelling) {
                values_.read_spelling(*spelling, item);
            }
        } else if (item.field != nullptr && derived_count(node_, *item.field) &&
                   node_.find(item.key) == nullptr) {
            counts_.emplace_back(item.key, spelling);
        } else {
            return; // It was removed.
        }
        node_.items.push_back(item);
    }

    Tree& tree_;
    Node& node_;
    ValueReader values_;
    const ObjectReader& read_object_;
    MemberPool fields_;
    MemberPool objects_;
    MemberPool spellings_;
    std::size_t cursor_ = 0;
    std::vector<std::pair<std::string_view, std::optional<JsonValue>>> counts_;
};

} // namespace

std::vector<Item> read_by_layout(Tree& tree, Node& node, const JsonContent& content,
                                 const ObjectReader& read_object) {
    const std::vector<JsonMember> fields = members_of(content.fields);
    const std::vector<JsonMember> objects = members_of(content.objects);
    node.items.reserve(fields.size() + objects.size());
    std::size_t cursor = 0;
    for (const JsonMember& member : fields) {
        node.items.push_back(read_known_value(tree, node, member, cursor));
    }
    const std::vector<Item> given = node.items;
    for (const JsonMember& member : objects) {
        const FieldLayout& field = known_object(tree, node, member);
        const bool is_list = !field.label.empty() && !field.count.empty();
        const std::string_view name = field.is_numbered ? member.key : std::string_view(field.name);
        for (const JsonValue& json : is_list ? member.value.items() : std::vector{member.value}) {
            Item item = read_object(json, name, visual_file_of(node, name));
            item.field = &field;
            node.items.push_back(item);
        }
    }
    if (node.layout == nullptr) {
        return {};
    }
    std::vector<Item> left_out = arrange(tree, node);
    check_arranged(tree, node, fields, given);
    for (const JsonMember& member : members_of(content.spellings)) {
        if (Item* item = node.find(member.key)) {
            ValueReader(tree).read_spelling(member.value, *item);
        }
    }
    return left_out;
}

void read_in_order(Tree& tree, Node& node, const JsonContent& content, const ObjectReader& read_object) {
    OrderReader(tree, node, content, read_object).read(*content.order);
}

} // namespace formats::zengin
