#include "codecs/voxel/palette_files.hpp"

#include "base/io/bytes.hpp"

#include <algorithm>

namespace formats::voxel {

Palette read_pal(const Source& source) {
    ByteReader in(source);
    if (source.bytes.size() != sizeof(Palette)) {
        in.fail(0, fmt::format("expected a game palette of {} bytes such as unittem.pal, found {} bytes",
                               sizeof(Palette), source.bytes.size()));
    }
    auto palette = in.read<Palette>("palette");
    const bool has_six_bits = std::all_of(source.bytes.begin(), source.bytes.end(),
                                          [](char byte) { return static_cast<unsigned char>(byte) < 64; });
    if (has_six_bits) {
        for (Rgb& colour : palette) {
            colour = scaled(colour, 4);
        }
    }
    return palette;
}

LightTable read_vpl(const Source& source) {
    ByteReader in(source);
    in.take(8, "VPL remap range");
    LightTable table(in.count("light level count", sizeof(LightTable::value_type)));
    if (table.empty()) {
        in.fail(8, "expected at least one light level, found none");
    }
    in.take(4 + sizeof(Palette), "VPL palette");
    for (auto& level : table) {
        level = in.read<LightTable::value_type>("light level");
    }
    return table;
}

} // namespace formats::voxel
