#include "base/report.hpp"
#include "base/text/near_names.hpp"
#include "base/text/text.hpp"
#include "codecs/zengin/json/content.hpp"
#include "codecs/zengin/json/header.hpp"
#include "codecs/zengin/json/json.hpp"
#include "codecs/zengin/json/names.hpp"
#include "codecs/zengin/tree/vob_forest.hpp"
#include "codecs/zengin/tree/waynet.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace formats::zengin {
namespace {

/// The keys that any object may have.
enum class Key : std::uint8_t {
    class_name,
    version,
    fields,
    objects,
    children,
    id,
    ref,
    chain,
    name,
    index,
    dangling,
    base64,
    order,
    packed,
    spare_flags,
    spelling,
    field_spellings,
    childs,
    miscounted_vobs,
    waypoints,
    ways,
    listed,
};
constexpr auto key_names = std::to_array<std::string_view>({
    "class",       "version",  "fields",          "objects",  "children",        "id",        "ref",
    "chain",       "name",     "index",           "dangling", "base64",          "order",     "packed",
    "spare_flags", "spelling", "field_spellings", "childs",   "miscounted_vobs", "waypoints", "ways",
    "listed",
});

/// An object's members, looked up once.
class Members {
public:
    explicit Members(const JsonValue& json) : json_(json) {
        for (const JsonMember& member : json.members()) {
            const auto* const known = std::find(key_names.begin(), key_names.end(), member.key);
            if (known == key_names.end()) {
                json.fail(unknown_name("key", member.key, {key_names.begin(), key_names.end()}));
            }
            values_[known - key_names.begin()] = member.value;
        }
    }

    [[nodiscard]] const JsonValue& json() const { return json_; }
    const std::optional<JsonValue>& operator[](Key key) const {
        return values_[static_cast<std::size_t>(key)];
    }
    [[nodiscard]] bool is_set(Key key) const { return (*this)[key] && (*this)[key]->boolean(); }
    [[nodiscard]] std::vector<JsonValue> items(Key key) const {
        return (*this)[key] ? (*this)[key]->items() : std::vector<JsonValue>{};
    }
    template <class T> [[nodiscard]] std::optional<T> number(Key key) const {
        return (*this)[key] ? std::optional((*this)[key]->integer<T>()) : std::nullopt;
    }

private:
    JsonValue json_;
    std::array<std::optional<JsonValue>, key_names.size()> values_;
};

class Importer {
public:
    Importer(Tree& tree, Notices& notices) : tree_(tree), notices_(notices), values_(tree) {}

    void read(const JsonValue& root) {
        const auto entries = root.find("entries");
        if (entries && root.find("objects")) {
            root.fail("expected 'objects' or 'entries', found both");
        }
        for (const JsonValue& json : entries ? entries->items() : root.at("objects").items()) {
            tree_.root().items.push_back(entries ? read_entry(json) : read_object(json, no_name, {}));
        }
        finish();
        report_left_out();
    }

private:
    Item read_entry(const JsonValue& json) {
        if (json.at("type").string() != to_string(Type::object)) {
            return values_.read_entry(json);
        }
        json.allow_only({"key", "type", "value"});
        const JsonValue key = json.at("key");
        return read_object(json.at("value"), values_.read_key(key, key.string(), true), {});
    }

    Item read_object(const JsonValue& json, std::string_view name, std::string_view visual_file) {
        if (json.is(JsonValue::Type::null)) {
            return object_item(name, nullptr);
        }
        const Members members(json);
        const Item item = read_item(members, name, visual_file);
        if (item.key != vob_tree_section && !members.items(Key::children).empty()) {
            members[Key::children]->fail("only a VOB in the VobTree can have children");
        }
        return item;
    }

    Item read_item(const Members& members, std::string_view name, std::string_view visual_file) {
        if (const auto& own_name = members[Key::name]) {
            name = values_.read_key(*own_name, own_name->string(), true);
        }
        Item item = object_item(name, read_node(members, name, visual_file));
        if (const auto& spelling = members[Key::spelling]) {
            values_.read_spelling(*spelling, item);
        }
        return item;
    }

    Node* read_node(const Members& members, std::string_view name, std::string_view visual_file) {
        if (const auto id = members.number<std::uint32_t>(Key::ref)) {
            return &node_with_id(*id);
        }
        const auto& class_name = members[Key::class_name];
        if (class_name && !class_name->is(JsonValue::Type::null)) {
            return read_definition(members, visual_file);
        }
        if (class_name && !members[Key::version] && !members[Key::index] && !members[Key::base64]) {
            return nullptr;
        }
        const bool is_dangling = members.is_set(Key::dangling);
        Node& node = tree_.add_node(class_name    ? ObjectKind::null
                                    : is_dangling ? ObjectKind::reference
                                                  : ObjectKind::section);
        node.layout = node.kind == ObjectKind::section ? tree_.layouts->section(name) : nullptr;
        if (node.layout == nullptr && members[Key::fields] && !members[Key::order]) {
            members.json().fail("expected the key 'class', found an object without it");
        }
        node.version = members.number<std::uint16_t>(Key::version).value_or(0);
        node.index = members.number<std::uint32_t>(Key::index);
        if (node.layout != nullptr && name == vob_tree_section && !members[Key::order] &&
            !members[Key::base64]) {
            if (const auto& other = members[Key::fields] ? members[Key::fields] : members[Key::objects]) {
                other->fail("the VobTree has only 'children'");
            }
            VobForest forest{.miscounted_size = members.number<std::uint32_t>(Key::miscounted_vobs)};
            forest.root_count = read_children(members, forest, no_parent);
            forests_.emplace_back(&node, std::move(forest));
        } else {
            read_content(members, node);
        }
        return &node;
    }

    /// A node that stays null until an object with this id is read.
    Node& node_with_id(std::uint32_t id) {
        Node*& node = by_id_[id];
        if (node == nullptr) {
            node = &tree_.add_node(ObjectKind::null);
        }
        return *node;
    }

    void read_class(const Members& members, Node& node) {
        const JsonValue& name = *members[Key::class_name];
        const ClassLayout* own = tree_.layouts->find(name.string());
        own = own != nullptr && own->is_section ? nullptr : own;
        const auto& chain = members[Key::chain];
        if (chain && first_of_chain(chain->string()) == name.string()) {
            node.chain = values_.read_key(*chain, chain->string(), true);
        } else if (own != nullptr) {
            node.chain = own->chain;
        } else {
            name.fail(fmt::format("{} (a class of your own needs its 'chain', or a table)",
                                  unknown_name("class", name.string(), tree_.layouts->class_names())));
        }
        node.layout = own != nullptr ? own : tree_.layouts->nearest(node.chain);
        const auto usual = node.layout == nullptr
                               ? std::uint16_t{0}
                               : node.layout->versions[static_cast<std::size_t>(tree_.game)];
        node.version = members.number<std::uint16_t>(Key::version).value_or(usual);
        node.index = members.number<std::uint32_t>(Key::index);
        node.spare_flags = members.number<std::uint8_t>(Key::spare_flags);
    }

    Node* read_definition(const Members& members, std::string_view visual_file) {
        Node head;
        read_class(members, head);
        const auto id = members.number<std::uint32_t>(Key::id);
        Node** shared = nullptr;
        if (id && is_shareable_visual(head, visual_file) && !members[Key::order] && !members[Key::base64]) {
            // With the file in the key, a user that has been given another file gets its own object.
            shared = &visuals_[{*id, fmt::format("{} {}", head.chain, to_upper(visual_file))}];
            if (*shared != nullptr) {
                return *shared;
            }
        }
        // A second object with an id is a copy, and takes over the references that follow it.
        const bool is_awaited = id && node_with_id(*id).kind == ObjectKind::null;
        Node& node = is_awaited ? node_with_id(*id) : tree_.add_node(ObjectKind::definition);
        head.number = node.number;
        node = std::move(head);
        if (id) {
            by_id_[*id] = &node;
        }
        if (shared != nullptr) {
            *shared = &node;
        }
        read_content(members, node);
        return &node;
    }

    void read_content(const Members& members, Node& node) {
        const JsonContent content{members[Key::fields], members[Key::objects], members[Key::field_spellings],
                                  members[Key::order]};
        const ObjectReader nested = [this](const JsonValue& json, std::string_view name,
                                           std::string_view file) { return read_object(json, name, file); };
        if (const auto& opaque = members[Key::base64]) {
            Item& item =
                node.items.emplace_back(Item{opaque_key, tree_.bytes(Type::opaque, opaque->base64())});
            if (const auto spelling =
                    content.spellings ? content.spellings->find(opaque_key) : std::nullopt) {
                values_.read_spelling(*spelling, item);
            }
        } else if (content.order) {
            read_in_order(tree_, node, content, nested);
            node.is_packed = members[Key::packed] ? members.is_set(Key::packed) : says_it_is_packed(node);
        } else {
            for (const Item& item : read_by_layout(tree_, node, content, nested)) {
                left_out_[item.key].push_back(&node);
            }
        }
        if (const auto& net = members[Key::waypoints] ? members[Key::waypoints] : members[Key::ways]) {
            if (node.chain != waynet_class) {
                net->fail("only a zCWayNet can have waypoints and ways");
            }
            read_net(members, node);
        }
    }

    /// Returns the count that the file had, if it was irregular.
    std::optional<Item> read_children(const Members& members, VobForest& forest, std::uint32_t parent) {
        for (const JsonValue& json : members.items(Key::children)) {
            const Members child(json);
            if (!child[Key::class_name] && !child[Key::ref] && !child[Key::dangling] && !child[Key::order] &&
                !child[Key::base64]) {
                json.fail("expected the key 'class', found an object without it");
            }
            const auto position = static_cast<std::uint32_t>(forest.branches.size());
            forest.branches.push_back({read_item(child, no_name, {}), {}, parent});
            const auto count = read_children(child, forest, position);
            forest.branches[position].count = count;
        }
        const auto& count = members[Key::childs];
        return count ? std::optional(values_.read_entry(*count)) : std::nullopt;
    }

    void read_net(const Members& members, Node& node) {
        Waynet net;
        std::unordered_map<std::string_view, Node*, AnyCase, AnyCase> by_name; // null when shared
        std::unordered_map<std::uint32_t, Node*> by_id;
        for (const JsonValue& json : members.items(Key::waypoints)) {
            const Members point(json);
            const Item item = read_item(point, no_name, {});
            if (item.node == nullptr || (!point[Key::class_name] && !point[Key::ref])) {
                json.expected("a zCWaypoint");
            }
            net.waypoints.push_back({item, point.is_set(Key::listed)});
            Node*& named = by_name.emplace(item.node->value("wpName").bytes, item.node).first->second;
            named = named == item.node ? named : nullptr;
            if (const auto& id = point[point[Key::ref] ? Key::ref : Key::id]) {
                const auto first = by_id.emplace(id->integer<std::uint32_t>(), item.node).first;
                if (first->second != item.node) {
                    id->fail(fmt::format("expected an id that no other waypoint has, found {}, the id of {}; "
                                         "remove it or give another, since ways name their ends by it",
                                         first->first, describe(tree_, *first->second)));
                }
            }
        }
        const auto end_at = [&](const JsonValue& end) {
            if (!end.is(JsonValue::Type::string)) {
                return object_item({}, by_id[end.integer<std::uint32_t>()]);
            }
            const auto named = by_name.find(values_.read_string(end));
            if (named == by_name.end()) {
                end.expected("the name or id of a waypoint");
            }
            if (named->second == nullptr) {
                end.expected("an id, or a name that only one waypoint has");
            }
            return object_item({}, named->second);
        };
        for (const JsonValue& json : members.items(Key::ways)) {
            const auto ends = json.items(2);
            net.ways.push_back({end_at(ends[0]), end_at(ends[1])});
        }
        if (const std::size_t lost = write_waynet(tree_, node, net); lost != 0) {
            notices_.add(
                fmt::format("{}: left out {} to waypoints that are gone", tree_.path, counted(lost, "way")));
        }
    }

    /// References to objects that have been removed become nulls, or leave the VOB tree.
    void finish() {
        const auto is_gone = [](const Node* node) {
            return node != nullptr && node->kind == ObjectKind::null && !node->index && node->version == 0 &&
                   node->items.empty();
        };
        const auto gone = std::count_if(by_id_.begin(), by_id_.end(),
                                        [&](const auto& known) { return is_gone(known.second); });
        if (gone != 0) {
            notices_.add(fmt::format("{}: left out the references to {} that no longer exist", tree_.path,
                                     counted(static_cast<std::uint64_t>(gone), "object")));
        }
        for (auto& [section, forest] : forests_) {
            for (Branch& branch : forest.branches) {
                branch.is_removed = is_gone(branch.vob.node);
            }
            write_forest(tree_, *section, forest);
        }
    }

    void report_left_out() {
        for (const auto& [key, nodes] : left_out_) {
            notices_.add(fmt::format("{}: left out {} of {}{}: the game does not store it for such an object",
                                     tree_.path, in_quotes(key), describe(tree_, *nodes.front()),
                                     nodes.size() == 1 ? "" : fmt::format(" and {} more", nodes.size() - 1)));
        }
    }

    Tree& tree_;
    Notices& notices_;
    ValueReader values_;
    std::unordered_map<std::uint32_t, Node*> by_id_;
    std::map<std::pair<std::uint32_t, std::string>, Node*> visuals_;
    std::vector<std::pair<Node*, VobForest>> forests_;
    std::map<std::string_view, std::vector<const Node*>> left_out_; ///< By the key of the field.
};

} // namespace

Tree read_json(const JsonValue& root, std::shared_ptr<const Layouts> layouts, Notices& notices) {
    Tree tree(root.place().file, std::move(layouts));
    read_json_header(root, tree);
    Importer(tree, notices).read(root);
    return tree;
}

} // namespace formats::zengin
