#pragma once

#include <cstdint>
#include <string_view>

namespace formats::quake {

/// `unknown` stands for every number that no engine moves.
enum class MoveType : std::uint8_t {
    none,
    unknown,
    walk = 3,
    step,
    fly,
    toss,
    push,
    noclip,
    flymissile,
    bounce,
    gib
};

MoveType move_type(float number);

inline constexpr float solid_not = 0;
inline constexpr float solid_trigger = 1;
inline constexpr float solid_bsp = 4;

/// A save is a single player's, who has this slot.
inline constexpr std::size_t player_slot = 1;

/// What `--engine` may say. They differ in MOVETYPE_GIB, which stops the original.
inline constexpr std::string_view original_engine = "quake";
inline constexpr std::string_view quakespasm_engine = "quakespasm";

bool is_allowed(MoveType type, bool is_player);
bool applies_avelocity(MoveType type, bool is_player);
/// A part of the level (`*3`) or a BSP of its own.
bool is_brush_model(std::string_view model);

/// What the engine prints as it stops.
std::string_view bad_move_type_message(bool is_player);
inline constexpr std::string_view not_a_pusher_message = "SOLID_BSP without MOVETYPE_PUSH";
inline constexpr std::string_view not_a_brush_message = "SOLID_BSP with a non bsp model";

} // namespace formats::quake
