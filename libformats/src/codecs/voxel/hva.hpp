#pragma once

#include "base/io/sink.hpp"
#include "base/io/source.hpp"
#include "codecs/voxel/matrix.hpp"
#include "codecs/voxel/name.hpp"
#include "codecs/voxel/rest.hpp"

#include <formats/voxel.hpp>

#include <cstdint>
#include <string>

namespace formats::voxel {

inline constexpr std::uint64_t hva_frame_count_offset = 16;
inline constexpr std::uint64_t hva_section_count_offset = 20;

constexpr std::uint64_t hva_name_offset(std::uint64_t section) {
    return 24 + sizeof(Name) * section;
}

struct HvaSectionRest {
    Name name{}; ///< For the bytes after its NUL.
};

struct HvaRest {
    Name title{}; ///< Free text, often a piece of a path.
    std::string trailing;
    // As they were read.
    std::uint32_t frame_count = 0;
    std::size_t section_count = 0;
};

/// An HVA has no signature: whether a file that starts so has the size that its counts ask for.
bool has_hva_size(std::string_view head, std::uint64_t size);

Hva read_hva(const Source& source);
/// The sections must not be `uneven`.
void write_hva(const Hva& hva, Sink& out);

/// Why the section does not have the frames of the first, or nothing.
std::string uneven(const Hva& hva, const HvaSection& section);

void hva_to_json(const Hva& hva, JsonWriter& json);
Hva hva_from_json(const JsonValue& root);

} // namespace formats::voxel
