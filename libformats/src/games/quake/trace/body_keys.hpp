#pragma once

#include "games/quake/trace/scene.hpp"

namespace formats::quake {

/// The keys that mean something to the physics.
std::vector<std::string> body_key_names();

/// Stores a key of a file, as the engine reads it.
void load_key(Body& body, std::string_view key, std::string_view text);

/// Stores what a user typed: a vector with commas, a number, or a constant's name. Throws an Error
/// for anything else.
void set_key(Body& body, std::string_view key, std::string_view text);

} // namespace formats::quake
