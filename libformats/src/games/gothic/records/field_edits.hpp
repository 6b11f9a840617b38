#pragma once

#include "games/gothic/records/draft.hpp"

// Changes inside one node. Each throws an Error without a place for a value that will not do.
namespace formats::gothic {

void set_field(WorldDraft& draft, zengin::Node& node, std::string_view field, const Value& value,
               std::string_view spelling);
/// A field that the engine needs goes back to its default.
void unset_field(WorldDraft& draft, zengin::Node& node, std::string_view field);
/// Moves its position, box, keyframes and camera pose, but nothing below it.
void move_node(WorldDraft& draft, zengin::Node& node, const Vec3& offset);

} // namespace formats::gothic
