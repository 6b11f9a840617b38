#include "base/io/bytes.hpp"
#include "codecs/magica/vox.hpp"

#include <cmath>

namespace formats::magica {
namespace {

constexpr std::size_t palette_rows = 32;

void write_number(Sink& out, std::int64_t number) {
    store<std::int32_t>(out, static_cast<std::int32_t>(number));
}

void write_numbers(Sink& out, std::initializer_list<std::int64_t> numbers) {
    for (const std::int64_t number : numbers) {
        write_number(out, number);
    }
}

void write_string(Sink& out, std::string_view text) {
    write_number(out, std::ssize(text));
    out.write(text);
}

/// A dictionary of one entry, or of none when the value is empty.
void write_attribute(Sink& out, std::string_view key, std::string_view value) {
    write_number(out, value.empty() ? 0 : 1);
    if (!value.empty()) {
        write_string(out, key);
        write_string(out, value);
    }
}

template <class Write> void write_chunk(Sink& out, std::string_view id, const Write& write_content) {
    Sink content;
    write_content(content);
    out.write(id);
    write_numbers(out, {static_cast<std::int64_t>(content.size()), 0});
    out.write(content.take());
}

void write_model(Sink& out, const Model& model) {
    write_chunk(out, "SIZE",
                [&](Sink& chunk) { write_numbers(chunk, {model.size.x, model.size.y, model.size.z}); });
    write_chunk(out, "XYZI", [&](Sink& chunk) {
        write_number(chunk, std::ssize(model.voxels));
        for (const Voxel& voxel : model.voxels) {
            store<Voxel>(chunk, voxel);
        }
    });
}

/// Its child is the next node.
void write_transform(Sink& out, std::int64_t node, const Instance& instance) {
    write_chunk(out, "nTRN", [&](Sink& chunk) {
        const std::int64_t reserved = -1;
        const std::int64_t layer = node == 0 ? -1 : 0;
        const std::int64_t frame_count = 1;
        const glm::vec3 at = instance.translation;
        write_number(chunk, node);
        write_attribute(chunk, "_name", instance.name);
        write_numbers(chunk, {node + 1, reserved, layer, frame_count});
        write_attribute(chunk, "_t",
                        fmt::format("{} {} {}", std::llround(at.x), std::llround(at.y), std::llround(at.z)));
    });
}

/// A root transform and a group, then a transform and a shape for each instance.
void write_graph(Sink& out, const std::vector<Instance>& instances) {
    const std::int64_t no_attributes = 0;
    write_transform(out, 0, {});
    write_chunk(out, "nGRP", [&](Sink& chunk) {
        write_numbers(chunk, {1, no_attributes, std::ssize(instances)});
        for (std::int64_t i = 0; i < std::ssize(instances); ++i) {
            write_number(chunk, 2 + 2 * i);
        }
    });
    std::int64_t node = 2;
    for (const Instance& instance : instances) {
        write_transform(out, node, instance);
        write_chunk(out, "nSHP", [&](Sink& chunk) {
            const auto model = static_cast<std::int64_t>(instance.model);
            write_numbers(chunk, {node + 1, no_attributes, 1, model, no_attributes});
        });
        node += 2;
    }
    write_chunk(out, "LAYR", [&](Sink& chunk) { write_numbers(chunk, {0, no_attributes, -1}); });
}

void write_palette(Sink& out, const Vox& vox) {
    write_chunk(out, "RGBA", [&](Sink& chunk) {
        for (std::size_t index = 1; index <= vox.palette.size(); ++index) {
            store<Rgb>(chunk, vox.palette[index % vox.palette.size()]);
            store<std::uint8_t>(chunk, 255);
        }
    });
    write_chunk(out, "NOTE", [&](Sink& chunk) {
        write_number(chunk, palette_rows);
        for (std::size_t row = 0; row < palette_rows; ++row) {
            write_string(chunk, row < vox.notes.size() ? vox.notes[row] : "");
        }
    });
}

} // namespace

void write_vox(const Vox& vox, Sink& out) {
    Sink chunks;
    for (const Model& model : vox.models) {
        write_model(chunks, model);
    }
    write_graph(chunks, vox.instances);
    write_palette(chunks, vox);
    const std::int64_t version = 150;
    out.write(vox_signature);
    write_number(out, version);
    out.write("MAIN");
    write_numbers(out, {0, static_cast<std::int64_t>(chunks.size())});
    out.write(chunks.take());
}

} // namespace formats::magica
