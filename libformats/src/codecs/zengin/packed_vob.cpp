#include "codecs/zengin/packed_vob.hpp"

#include "base/text/byte_scan.hpp"

namespace formats::zengin {
namespace {

/// How many characters of the file stand for one byte.
std::size_t width_of(const StoredValue& data) {
    return data.form == Form::binary ? 1 : 2;
}

StoredValue part_of(const StoredValue& data, std::size_t offset, std::size_t size, Type type) {
    const std::size_t width = width_of(data);
    return {data.bytes.substr(offset * width, size * width), type, width == 1 ? Form::binary : Form::hex};
}

} // namespace

std::optional<std::int32_t> packed_condition(std::string_view name, std::uint8_t flags) {
    if (same_bytes(name, "hasEventManager")) {
        return flags & event_manager_flag;
    }
    if (same_bytes(name, "hasPhysics")) {
        return flags & physics_flag;
    }
    return std::nullopt;
}

const PackedField* find_packed_field(std::string_view key) {
    for (const PackedField& field : packed_fields) {
        if (field.key == key && field.type != Type::object) {
            return &field;
        }
    }
    return nullptr;
}

std::optional<Game> game_of_packed(const StoredValue& data) {
    for (const Game game : {Game::gothic1, Game::gothic2}) {
        if (data.type == Type::raw && data.bytes.size() == packed_size(game) * width_of(data)) {
            return game;
        }
    }
    return std::nullopt;
}

std::uint8_t packed_byte(const StoredValue& data, std::size_t offset) {
    return static_cast<std::uint8_t>(part_of(data, offset, 1, Type::byte).integer());
}

StoredValue unpack(const StoredValue& data, const PackedField& field) {
    if (field.storage == PackedField::Storage::bytes) {
        return part_of(data, field.offset, field.size, field.type);
    }
    const int value = (packed_byte(data, field.offset) >> field.shift) & field.max();
    return small_number(field.type, static_cast<std::uint8_t>(value));
}

} // namespace formats::zengin
