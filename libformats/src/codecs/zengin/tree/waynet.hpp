#pragma once

#include "codecs/zengin/tree/tree.hpp"

#include <array>
#include <optional>
#include <vector>

namespace formats::zengin {

inline constexpr std::string_view waynet_class = "zCWayNet";

/// A `zCWayNet` with all its waypoints in one list. The file lists only those on no way; the others
/// are defined by the first way that uses them.
struct Waynet {
    struct Point {
        Item item;
        bool is_always_listed = false; ///< The file lists it although it is on a way.
    };

    std::vector<Point> waypoints;
    std::vector<std::array<Item, 2>> ways;
};

/// None when the node does not fit its layout, or an end of a way is no waypoint.
std::optional<Waynet> read_waynet(const Node& node);
/// Leaves out the ways that lead to a waypoint which is not in the list, and returns how many.
std::size_t write_waynet(Tree& tree, Node& node, const Waynet& net);

} // namespace formats::zengin
