#pragma once

#include "codecs/zengin/tree/tree.hpp"

#include <string>
#include <vector>

// A node's items as the fields of a record. Those of nested objects are named like `visual.decalDim`.
namespace formats::gothic {

/// After `visual` or `ai`: the class of that object, where it is not the one to expect.
inline constexpr std::string_view class_suffix = ".class";

/// A mover's keyframe is a position and a quaternion.
inline constexpr std::size_t keyframe_floats = 7;

struct FieldSpot {
    std::string name;
    std::uint32_t node = 0; ///< The node that has the item.
    std::uint32_t item = 0;
};

/// Leaves out counts, and the nested objects that are records themselves (`is_record`, by node).
std::vector<FieldSpot> list_fields(const zengin::Tree& tree, const zengin::Node& node,
                                   const std::vector<bool>& is_record);

/// The field that a node of this class may be given; null for a count or an unknown name.
const zengin::FieldLayout* settable_field(const zengin::Tree& tree, const zengin::ClassLayout* layout,
                                          std::string_view key);

/// The key of the field that says where a node is; empty when it has none.
std::string_view position_key(const zengin::Node& node);
/// The key that a class would have for that.
std::string_view position_key(std::string_view chain);

} // namespace formats::gothic
