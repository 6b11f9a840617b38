#pragma once

#include "games/gothic/trace/stage.hpp"

namespace formats::gothic::tracing {

/// The actor for a VOB's class.
std::unique_ptr<Actor> make_actor(Stage& stage, std::uint32_t vob);

/// Whether a message can make the VOB move or send one of its own.
bool can_act(const zengin::Object& vob);

} // namespace formats::gothic::tracing
