#include "games/quake/move_types.hpp"

#include "base/text/text.hpp"

#include <cmath>

namespace formats::quake {

MoveType move_type(float number) {
    const bool is_known = number == 0 || (number >= 3 && number <= 11 && number == std::trunc(number));
    return is_known ? static_cast<MoveType>(static_cast<int>(number)) : MoveType::unknown;
}

bool is_allowed(MoveType type, bool is_player) {
    switch (type) {
    case MoveType::unknown:
        return false;
    case MoveType::walk:
        return is_player;
    case MoveType::step:
    case MoveType::push:
    case MoveType::flymissile:
        return !is_player;
    default:
        return true;
    }
}

bool applies_avelocity(MoveType type, bool is_player) {
    if (type == MoveType::fly || type == MoveType::noclip) {
        return !is_player;
    }
    return type == MoveType::toss || type == MoveType::bounce || type == MoveType::flymissile ||
           type == MoveType::gib;
}

bool is_brush_model(std::string_view model) {
    return model.starts_with('*') || ends_with_any_case(model, ".bsp");
}

std::string_view bad_move_type_message(bool is_player) {
    return is_player ? "SV_Physics_client: bad movetype" : "SV_Physics: bad movetype";
}

} // namespace formats::quake
