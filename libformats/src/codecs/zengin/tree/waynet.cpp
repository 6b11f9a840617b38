#include "codecs/zengin/tree/waynet.hpp"

#include "codecs/zengin/tree/arrange.hpp"

#include <unordered_map>
#include <unordered_set>

namespace formats::zengin {

std::optional<Waynet> read_waynet(const Node& node) {
    if (node.chain != waynet_class || !node.fits_layout) {
        return std::nullopt;
    }
    Waynet net;
    std::unordered_map<const Node*, std::size_t> listed;
    std::unordered_set<const Node*> on_ways;
    for (const Item& item : node.items) {
        if (!item.is_object()) {
            continue;
        }
        if (item.node == nullptr || item.node->kind != ObjectKind::definition) {
            return std::nullopt;
        }
        if (item.key.starts_with("waypoint")) {
            if (!listed.emplace(item.node, net.waypoints.size()).second) {
                return std::nullopt;
            }
            net.waypoints.push_back({item});
            continue;
        }
        if (item.key.starts_with("wayl")) {
            net.ways.push_back({item});
        } else {
            net.ways.back()[1] = item;
        }
        if (const auto position = listed.find(item.node); position != listed.end()) {
            net.waypoints[position->second].is_always_listed = true;
        } else if (on_ways.insert(item.node).second) {
            net.waypoints.push_back({object_item({}, item.node)});
        }
    }
    return net;
}

std::size_t write_waynet(Tree& tree, Node& node, const Waynet& net) {
    const auto add = [&](Item item, std::string_view stem, std::size_t number) {
        std::size_t cursor = 0;
        item.key = tree.keep(fmt::format("{}{}", stem, number));
        item.field = node.layout->field(item.key, true, cursor);
        node.items.push_back(item);
    };
    std::erase_if(node.items, [](const Item& item) { return item.is_object(); });
    std::unordered_map<const Node*, bool> is_on_a_way;
    for (const Waynet::Point& point : net.waypoints) {
        is_on_a_way[point.item.node] = false;
    }
    std::size_t ways = 0;
    for (const auto& [from, to] : net.ways) {
        if (is_on_a_way.contains(from.node) && is_on_a_way.contains(to.node)) {
            is_on_a_way[from.node] = true;
            is_on_a_way[to.node] = true;
            add(from, "wayl", ways);
            add(to, "wayr", ways++);
        }
    }
    std::size_t listed = 0;
    for (const Waynet::Point& point : net.waypoints) {
        if (point.is_always_listed || !is_on_a_way[point.item.node]) {
            add(point.item, "waypoint", listed++);
        }
    }
    arrange(tree, node);
    return net.ways.size() - ways;
}

} // namespace formats::zengin
