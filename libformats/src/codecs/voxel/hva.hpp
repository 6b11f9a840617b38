#pragma once

#include "base/io/sink.hpp"
#include "base/io/source.hpp"
#include "codecs/voxel/matrix.hpp"
#include "codecs/voxel/name.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace formats::voxel {

inline constexpr std::uint64_t hva_frame_count_offset = 16;
inline constexpr std::uint64_t hva_section_count_offset = 20;

constexpr std::uint64_t hva_name_offset(std::uint64_t section) {
    return 24 + sizeof(Name) * section;
}

/// Moves the VXL section at the same position, whatever their names.
struct HvaSection {
    Name name{};
    std::vector<Matrix> frames; ///< As many as the file's `frame_count`.
};

struct Hva {
    Name title{}; ///< Free text, often a piece of a path.
    std::uint32_t frame_count = 0;
    std::vector<HvaSection> sections;
    std::string trailing;
};

/// An HVA has no signature: whether a file that starts so has the size that its counts ask for.
bool has_hva_size(std::string_view head, std::uint64_t size);

Hva read_hva(const Source& source);
void write_hva(const Hva& hva, Sink& out);

void hva_to_json(const Hva& hva, JsonWriter& json);
Hva hva_from_json(const JsonValue& root);

} // namespace formats::voxel
