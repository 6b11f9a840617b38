#pragma once

#include "games/cnc/rules/mod.hpp"

namespace formats::cnc {

/// Without its base, nothing says what the sections of a map or an art file describe. This gives
/// the mod's last layer with those sections read as the kind that most of their keys belong to, so
/// that their keys and values can still be checked. It lives no longer than the mod.
std::shared_ptr<const Layer> layer_with_guessed_kinds(const Mod& mod, KeyFile file);

} // namespace formats::cnc
