#pragma once

#include "codecs/zengin/layouts/layouts.hpp"
#include "codecs/zengin/stored_value.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

// With `pack` 1, a VOB's own fields are in one raw value, and empty strings and objects are left out.
namespace formats::zengin {

inline constexpr std::string_view pack_key = "pack";
inline constexpr std::string_view packed_data_key = "dataRaw";

/// The byte of `dataRaw` that says which parts follow it.
inline constexpr std::size_t packed_flags_offset = 73;
inline constexpr std::uint8_t event_manager_flag = 0x20;
inline constexpr std::uint8_t physics_flag = 0x40;

constexpr std::size_t packed_size(Game game) {
    return game == Game::gothic1 ? 74 : 83;
}

/// The flags that stand for no field. Gothic I sets bit 5 in worlds, where it means nothing.
constexpr std::uint8_t usual_spare_flags(Game game, bool is_save) {
    return game == Game::gothic1 && !is_save ? event_manager_flag : 0;
}

/// Answers the two conditions of the class table that are flags and not fields.
std::optional<std::int32_t> packed_condition(std::string_view name, std::uint8_t flags);

struct PackedField {
    enum class Storage : std::uint8_t {
        bytes, ///< `size` bytes at `offset`.
        bits,  ///< `size` bits from `shift` on, in the byte at `offset`.
        after, ///< An entry of its own, if bit `shift` of the flags is set.
    };

    std::string_view key;
    Type type;
    Storage storage;
    std::uint8_t offset = 0;
    std::uint8_t size = 0;
    std::uint8_t shift = 0;
    bool is_gothic2_only = false;

    [[nodiscard]] constexpr std::int32_t max() const { return (1 << size) - 1; }
};

/// In the order of an unpacked VOB.
inline constexpr auto packed_fields = [] {
    using enum PackedField::Storage;
    return std::to_array<PackedField>({
        {"presetName", Type::string, after, 0, 0, 0},
        {"bbox3DWS", Type::raw_floats, bytes, 0, 24},
        {"trafoOSToWSRot", Type::raw, bytes, 36, 36},
        {"trafoOSToWSPos", Type::vec3, bytes, 24, 12},
        {"vobName", Type::string, after, 0, 0, 1},
        {"visual", Type::string, after, 0, 0, 2},
        {"showVisual", Type::boolean, bits, 72, 1, 0},
        {"visualCamAlign", Type::choice, bits, 72, 2, 1},
        {"visualAniMode", Type::choice, bits, 74, 2, 0, true},
        {"visualAniModeStrength", Type::real, bytes, 75, 4, 0, true},
        {"vobFarClipZScale", Type::real, bytes, 79, 4, 0, true},
        {"cdStatic", Type::boolean, bits, 72, 1, 3},
        {"cdDyn", Type::boolean, bits, 72, 1, 4},
        {"staticVob", Type::boolean, bits, 72, 1, 5},
        {"dynShadow", Type::choice, bits, 72, 2, 6},
        {"zbias", Type::integer, bits, 74, 5, 2, true},
        {"isAmbient", Type::boolean, bits, 74, 1, 7, true},
        {"visual", Type::object, after, 0, 0, 3},
        {"ai", Type::object, after, 0, 0, 4},
    });
}();

/// The value field with this key; null when there is none.
const PackedField* find_packed_field(std::string_view key);

/// The game whose `dataRaw` has this size.
std::optional<Game> game_of_packed(const StoredValue& data);
std::uint8_t packed_byte(const StoredValue& data, std::size_t offset);
/// A field that lies inside the data.
StoredValue unpack(const StoredValue& data, const PackedField& field);

} // namespace formats::zengin
