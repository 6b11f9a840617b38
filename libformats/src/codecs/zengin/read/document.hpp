#pragma once

#include "base/io/source.hpp"
#include "codecs/zengin/bin_safe.hpp"
#include "codecs/zengin/header.hpp"
#include "codecs/zengin/layouts/layouts.hpp"
#include "codecs/zengin/object_head.hpp"
#include "codecs/zengin/stored_value.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

// The flat arrays behind a ParsedArchive, which is the way to read them.
namespace formats::zengin {

/// An entry, as offsets into the file. Those of an object's content come straight after its own.
struct Slot {
    std::uint32_t key_offset = 0;
    std::uint32_t offset = 0; ///< Of the value; of the head for an object.
    std::uint32_t size = 0;   ///< For an object: its number in `Document::objects`.
    std::uint16_t key_size = 0;
    Type type = Type::string;
};
static_assert(sizeof(Slot) == 16);

struct ObjectSlot {
    const ClassLayout* layout = nullptr;
    std::uint32_t first_slot = 0;
    std::uint32_t end_slot = 0;
    std::uint32_t chain_offset = 0;
    std::uint32_t index = 0;
    std::uint32_t target = 0; ///< Itself, or the definition that it refers to; 0 when that is missing.
    std::uint16_t chain_size = 0;
    std::uint16_t version = 0;
    ObjectKind kind = ObjectKind::section;
    bool is_packed = false;
};

/// How an entry is written, where that is not how the engine writes it.
struct Quirks {
    std::optional<std::string_view> gap;     ///< All that lies between it and the entry before.
    std::optional<std::string_view> end_gap; ///< The same before an object's `[]`.
    std::string_view spelling;               ///< An object's head, or a type that lists its choices.
};

/// Something wrong that did not stop the reading.
struct ReadFault {
    enum class Kind : std::uint8_t {
        stray_line,         ///< Neither an entry nor a bracket, such as the rest of a broken string.
        byte_order_mark,    ///< Before the header.
        unicode_reference,  ///< The first section sign that an editor has saved as UTF-8.
        dangling_reference, ///< No object before it has its index.
        duplicate_index,    ///< An earlier definition has this one's index.
        opaque_object,      ///< In BINARY, its class is unknown or does not fit its layout.
        trailing_bytes,     ///< After the end of a binary archive.
    };

    Kind kind = Kind::stray_line;
    std::uint32_t offset = 0;
    std::uint32_t length = 0;
    std::uint32_t object = 0; ///< The one at fault, or else the one around the spot.
};

struct Document {
    ParsedHeader header;
    std::uint32_t stated_count = 0; ///< Of definitions, as the header has it.
    std::uint32_t stated_version = bin_safe_version;
    std::optional<Game> game; ///< Only the BINARY reader has to know it.

    std::vector<Slot> slots;
    std::vector<ObjectSlot> objects;        ///< The first is the file itself.
    std::vector<std::uint32_t> definitions; ///< The objects that are, in file order.
    std::string layout_keys;                ///< Where the keys of BINARY values point.
    BinSafeKeys key_table;
    std::string_view tail; ///< What follows the last entry, or the key table.

    std::unordered_map<std::uint32_t, Quirks> quirks; ///< By the offset of the slot.
    std::vector<ReadFault> read_faults;
};

} // namespace formats::zengin
