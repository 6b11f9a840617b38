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
    return {offsets,       section.scale, rest_of(section).transform, section.lower,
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
    store<Name>(out, rest_of(vxl).signature);
    for (const std::size_t count : {vxl.palettes.size(), vxl.sections.size(),
                                    layout.tailers.size() / sizeof(Tailer), layout.body.size()}) {
        store<std::uint32_t>(out, static_cast<std::uint32_t>(count));
    }
    for (const VxlPalette& palette : vxl.palettes) {
        store<VxlPalette>(out, palette);
    }
    for (std::size_t i = 0; i < vxl.sections.size(); ++i) {
        store<SectionHeader>(out, {stored_name(vxl.sections[i]), layout.tailer_of_section[i],
                                   rest_of(vxl.sections[i]).unused});
    }
    out.write(layout.body);
    out.write(layout.tailers);
    out.write(rest_of(vxl).trailing);
}

/// Writes the voxels' colours and normals over the stored ones.
void repaint(StoredLayout& layout, const Vxl& vxl) {
    std::vector<std::size_t> offsets;
    Body body{{}, layout.body, 0, layout.body.size() + shared_voxel_allowance, &offsets};
    for (std::size_t i = 0; i < vxl.sections.size(); ++i) {
        const VxlSection& section = vxl.sections[i];
        VxlSection stored{.size = section.size, .normals_mode = section.normals_mode};
        VxlSectionRest rest;
        offsets.clear();
        read_spans(body, load<SpanOffsets>(layout.tailers, layout.tailer_of_section[i] * sizeof(Tailer)),
                   stored, rest);
        for (std::size_t voxel = 0; voxel < std::min(offsets.size(), section.voxels.size()); ++voxel) {
            layout.body[offsets[voxel]] = static_cast<char>(section.voxels[voxel].colour);
            if (section.normals_mode != 0) {
                layout.body[offsets[voxel] + 1] = static_cast<char>(section.voxels[voxel].normal);
            }
        }
    }
}

/// The file in its stored layout, unless an edit has left that unable to hold the sections.
std::optional<std::string> in_stored_layout(const Vxl& vxl, const StoredLayout& usual) {
    const std::optional<StoredLayout>& stored = rest_of(vxl).layout;
    if (!stored || stored->tailer_of_section.size() != vxl.sections.size()) {
        return std::nullopt;
    }
    StoredLayout layout = *stored;
    for (std::size_t i = 0; i < vxl.sections.size(); ++i) {
        if (layout.tailer_of_section[i] >= layout.tailers.size() / sizeof(Tailer)) {
            return std::nullopt;
        }
        const std::size_t at = layout.tailer_of_section[i] * sizeof(Tailer);
        const Tailer tailer = tailer_of(vxl.sections[i], load<SpanOffsets>(layout.tailers, at));
        std::memcpy(layout.tailers.data() + at, &tailer, sizeof tailer);
    }
    try {
        repaint(layout, vxl);
        Sink out;
        write_with_layout(vxl, layout, out);
        std::string bytes = out.take();
        if (usual_layout(read_vxl({{}, bytes})) != usual) {
            return std::nullopt;
        }
        return bytes;
    } catch (const Error&) {
        return std::nullopt;
    }
}

void read_tailers(const ByteReader& in, Body body, const StoredLayout& layout, Vxl& vxl) {
    const std::size_t tailer_count = layout.tailers.size() / sizeof(Tailer);
    for (std::size_t i = 0; i < vxl.sections.size(); ++i) {
        VxlSection& section = vxl.sections[i];
        VxlSectionRest rest = rest_of(section);
        const std::size_t index = layout.tailer_of_section[i];
        if (index >= tailer_count) {
            in.fail(rest.header_offset + sizeof(Name),
                    fmt::format("section {} asks for tailer {}, but the file has {}", in_quotes(section.name),
                                index, counted(tailer_count, "tailer")));
        }
        const auto tailer = load<Tailer>(layout.tailers, index * sizeof(Tailer));
        rest.tailer_offset = body.file_offset + body.bytes.size() + index * sizeof(Tailer);
        section.scale = tailer.scale;
        rest.transform = tailer.transform;
        section.lower = tailer.lower;
        section.upper = tailer.upper;
        section.size = tailer.size;
        section.normals_mode = tailer.normals_mode;
        rest.normals_mode = tailer.normals_mode;
        read_spans(body, tailer.offsets, section, rest);
        set_rest(section, std::move(rest));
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
    VxlRest rest;
    rest.signature = in.read<Name>("VXL signature");
    vxl.palettes.resize(in.count("palette count", sizeof(VxlPalette)));
    vxl.sections.resize(in.count("section count", sizeof(SectionHeader)));
    const std::uint64_t tailer_count = in.count("tailer count", sizeof(Tailer));
    const auto body_size = in.read<std::uint32_t>("body size");
    for (VxlPalette& palette : vxl.palettes) {
        palette = in.read<VxlPalette>("palette");
    }
    StoredLayout layout;
    for (VxlSection& section : vxl.sections) {
        const std::uint64_t offset = in.offset();
        const auto header = in.read<SectionHeader>("section header");
        section.name = text_of(header.name);
        set_rest(section,
                 VxlSectionRest{.name = header.name, .unused = header.unused, .header_offset = offset});
        layout.tailer_of_section.push_back(header.tailer);
    }
    const std::uint64_t body_offset = in.offset();
    layout.body = in.take(body_size, "voxel data");
    layout.tailers = in.take(tailer_count * sizeof(Tailer), "section tailers");
    rest.trailing = source.bytes.substr(in.offset());
    read_tailers(in, {source.path, layout.body, body_offset, body_size + shared_voxel_allowance}, layout,
                 vxl);
    if (usual_layout(vxl) != layout) {
        rest.layout = std::move(layout);
    }
    rest.section_count = vxl.sections.size();
    set_rest(vxl, std::move(rest));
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
