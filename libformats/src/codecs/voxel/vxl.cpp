#include "codecs/voxel/vxl.hpp"

#include "base/io/bytes.hpp"
#include "base/text/text.hpp"
#include "codecs/voxel/spans.hpp"

#include <algorithm>

namespace formats::voxel {
namespace {

struct SectionHeader {
    Name name;
    std::uint32_t tailer;
    std::array<std::uint32_t, 2> unused;
};

struct Tailer {
    SpanOffsets offsets;
    float scale;
    Matrix transform;
    Point lower;
    Point upper;
    Cell size;
    std::uint8_t normals_mode;
};

static_assert(sizeof(VxlPalette) == 770 && sizeof(SectionHeader) == 28 && sizeof(Tailer) == 92);

/// Room for one full grid on top of what the body's own size accounts for.
constexpr std::uint64_t shared_voxel_allowance = std::uint64_t{1} << 25;

Tailer tailer_of(const VxlSection& section, const SpanOffsets& offsets) {
    return {offsets,       section.scale, section.transform,   section.lower,
            section.upper, section.size,  section.normals_mode};
}

StoredLayout usual_layout(const Vxl& vxl) {
    StoredLayout layout;
    Sink body;
    Sink tailers;
    for (const VxlSection& section : vxl.sections) {
        layout.tailer_of_section.push_back(static_cast<std::uint32_t>(layout.tailer_of_section.size()));
        store<Tailer>(tailers, tailer_of(section, write_spans(section, body)));
    }
    layout.body = body.take();
    layout.tailers = tailers.take();
    return layout;
}

void write_with_layout(const Vxl& vxl, const StoredLayout& layout, Sink& out) {
    store<Name>(out, vxl.signature);
    for (const std::size_t count : {vxl.palettes.size(), vxl.sections.size(),
                                    layout.tailers.size() / sizeof(Tailer), layout.body.size()}) {
        store<std::uint32_t>(out, static_cast<std::uint32_t>(count));
    }
    for (const VxlPalette& palette : vxl.palettes) {
        store<VxlPalette>(out, palette);
    }
    for (std::size_t i = 0; i < vxl.sections.size(); ++i) {
        store<SectionHeader>(out,
                             {vxl.sections[i].name, layout.tailer_of_section[i], vxl.sections[i].unused});
    }
    out.write(layout.body);
    out.write(layout.tailers);
    out.write(vxl.trailing);
}

/// The file in its stored layout, unless an edit has left that unable to hold the sections.
std::optional<std::string> in_stored_layout(const Vxl& vxl, const StoredLayout& usual) {
    if (!vxl.layout || vxl.layout->tailer_of_section.size() != vxl.sections.size()) {
        return std::nullopt;
    }
    StoredLayout layout = *vxl.layout;
    for (std::size_t i = 0; i < vxl.sections.size(); ++i) {
        if (layout.tailer_of_section[i] >= layout.tailers.size() / sizeof(Tailer)) {
            return std::nullopt;
        }
        const std::size_t at = layout.tailer_of_section[i] * sizeof(Tailer);
        const Tailer tailer = tailer_of(vxl.sections[i], load<SpanOffsets>(layout.tailers, at));
        std::memcpy(layout.tailers.data() + at, &tailer, sizeof tailer);
    }
    Sink out;
    write_with_layout(vxl, layout, out);
    const Source candidate = make_source({}, out.take());
    try {
        if (usual_layout(read_vxl(candidate)) != usual) {
            return std::nullopt;
        }
    } catch (const Error&) {
        return std::nullopt;
    }
    return std::string(candidate.bytes);
}

void read_tailers(const ByteReader& in, Body body, const StoredLayout& layout, Vxl& vxl) {
    const std::size_t tailer_count = layout.tailers.size() / sizeof(Tailer);
    for (std::size_t i = 0; i < vxl.sections.size(); ++i) {
        VxlSection& section = vxl.sections[i];
        const std::size_t index = layout.tailer_of_section[i];
        if (index >= tailer_count) {
            in.fail(section.header_offset + sizeof(Name),
                    fmt::format("section {} asks for tailer {}, but the file has {}",
                                in_quotes(text_of(section.name)), index, counted(tailer_count, "tailer")));
        }
        const auto tailer = load<Tailer>(layout.tailers, index * sizeof(Tailer));
        section.tailer_offset = body.file_offset + body.bytes.size() + index * sizeof(Tailer);
        section.scale = tailer.scale;
        section.transform = tailer.transform;
        section.lower = tailer.lower;
        section.upper = tailer.upper;
        section.size = tailer.size;
        section.normals_mode = tailer.normals_mode;
        read_spans(body, tailer.offsets, section);
    }
}

} // namespace

void sort_voxels(std::vector<Voxel>& voxels) {
    std::stable_sort(voxels.begin(), voxels.end(),
                     [](const Voxel& a, const Voxel& b) { return file_order(a) < file_order(b); });
}

Vxl read_vxl(const Source& source) {
    ByteReader in(source);
    Vxl vxl;
    vxl.signature = in.read<Name>("VXL signature");
    vxl.palettes.resize(in.count("palette count", sizeof(VxlPalette)));
    vxl.sections.resize(in.count("section count", sizeof(SectionHeader)));
    const std::uint64_t tailer_count = in.count("tailer count", sizeof(Tailer));
    const auto body_size = in.read<std::uint32_t>("body size");
    for (VxlPalette& palette : vxl.palettes) {
        palette = in.read<VxlPalette>("palette");
    }
    StoredLayout layout;
    for (VxlSection& section : vxl.sections) {
        section.header_offset = in.offset();
        const auto header = in.read<SectionHeader>("section header");
        section.name = header.name;
        section.unused = header.unused;
        layout.tailer_of_section.push_back(header.tailer);
    }
    const std::uint64_t body_offset = in.offset();
    layout.body = in.take(body_size, "voxel data");
    layout.tailers = in.take(tailer_count * sizeof(Tailer), "section tailers");
    vxl.trailing = source.bytes.substr(in.offset());
    read_tailers(in, {source.path, layout.body, body_offset, body_size + shared_voxel_allowance}, layout,
                 vxl);
    if (usual_layout(vxl) != layout) {
        vxl.layout = std::move(layout);
    }
    return vxl;
}

void write_vxl(const Vxl& vxl, Sink& out) {
    const StoredLayout usual = usual_layout(vxl);
    if (const auto bytes = in_stored_layout(vxl, usual)) {
        out.write(*bytes);
    } else {
        write_with_layout(vxl, usual, out);
    }
}

std::string misfit(const VxlSection& section) {
    const Voxel* previous = nullptr;
    for (const Voxel& voxel : section.voxels) {
        const auto& [x, y, z] = voxel.cell;
        if (x >= section.size[0] || y >= section.size[1] || z >= section.size[2]) {
            return fmt::format("the voxel at {},{},{} lies outside the grid of {} x {} x {} cells", x, y, z,
                               section.size[0], section.size[1], section.size[2]);
        }
        if (previous != nullptr && previous->cell == voxel.cell) {
            return fmt::format("there are two voxels at {},{},{}", x, y, z);
        }
        previous = &voxel;
    }
    return {};
}

} // namespace formats::voxel
