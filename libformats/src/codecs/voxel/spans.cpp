#include "codecs/voxel/spans.hpp"

#include "base/io/bytes.hpp"
#include "base/text/text.hpp"

#include <span>

namespace formats::voxel {
namespace {

constexpr std::int32_t empty_column = -1;

std::size_t column_count(const VxlSection& section) {
    return std::size_t{section.size[0]} * section.size[1];
}

class SpanReader {
public:
    SpanReader(Body& body, const SpanOffsets& offsets, VxlSection& section, VxlSectionRest& rest)
        : body_(body), offsets_(offsets), section_(section), rest_(rest) {}

    void read() {
        const std::size_t columns = column_count(section_);
        check_table(offsets_.starts, "start", rest_.tailer_offset);
        check_table(offsets_.ends, "end", rest_.tailer_offset + 4);
        spend(columns);
        for (std::size_t column = 0; column < columns; ++column) {
            x_ = static_cast<std::uint8_t>(column % section_.size[0]);
            y_ = static_cast<std::uint8_t>(column / section_.size[0]);
            read_column(offsets_.starts + 4 * column, offsets_.ends + 4 * column);
        }
    }

private:
    void check_table(std::uint64_t offset, std::string_view table, std::uint64_t field_offset) const {
        const std::uint64_t end = offset + 4 * column_count(section_);
        if (end > body_.bytes.size()) {
            throw Error(binary_place(body_.path, field_offset),
                        fmt::format("the {} table of section {} runs to byte {}, but the body has {}", table,
                                    in_quotes(section_.name), end, body_.bytes.size()));
        }
    }

    void spend(std::uint64_t count) {
        if (count > body_.allowance) {
            throw Error(binary_place(body_.path, rest_.tailer_offset),
                        "the sections reuse their bytes for more voxels than any model has");
        }
        body_.allowance -= count;
    }

    void read_column(std::size_t start_entry, std::size_t end_entry) {
        const auto start = load<std::int32_t>(body_.bytes, start_entry);
        std::int64_t last = empty_column;
        if (start != empty_column) {
            const std::int64_t first = std::int64_t{offsets_.data} + start;
            if (first < 0 || first > std::ssize(body_.bytes)) {
                fail(start_entry,
                     fmt::format("starts at byte {}, but the body has {}", first, body_.bytes.size()));
            }
            last = static_cast<std::int64_t>(read_runs(static_cast<std::size_t>(first))) - 1 - offsets_.data;
        }
        const auto stated = load<std::int32_t>(body_.bytes, end_entry);
        if (stated != last) {
            note_fault(end_entry, fmt::format("ends at {}, but the end table says {}", last, stated));
        }
    }

    /// Returns the offset after the column.
    std::size_t read_runs(std::size_t at) {
        const std::size_t voxel_size = section_.normals_mode == 0 ? 1 : 2;
        const unsigned height = section_.size[2];
        for (unsigned z = 0; z < height;) {
            need(at, 2);
            const unsigned count = byte(at + 1);
            z += byte(at);
            if (z + count > height) {
                fail(at, fmt::format("runs up to {} cells, but the grid is {} high", z + count, height));
            }
            need(at, 3 + count * voxel_size);
            spend(count + 1);
            at += 2;
            for (const unsigned top = z + count; z < top; ++z, at += voxel_size) {
                const std::uint8_t normal = voxel_size == 2 ? byte(at + 1) : 0;
                section_.voxels.push_back({{x_, y_, static_cast<std::uint8_t>(z)}, byte(at), normal});
                if (body_.voxel_offsets != nullptr) {
                    body_.voxel_offsets->push_back(at);
                }
            }
            if (byte(at) != count) {
                note_fault(
                    at, fmt::format("opens a run with the count {} and closes it with {}", count, byte(at)));
            }
            ++at;
        }
        return at;
    }

    [[nodiscard]] std::uint8_t byte(std::size_t at) const { return load<std::uint8_t>(body_.bytes, at); }

    void need(std::size_t at, std::size_t count) const {
        if (count > body_.bytes.size() - at) {
            fail(at, "runs past the end of the body");
        }
    }

    [[nodiscard]] std::string about_column(std::string_view problem) const {
        return fmt::format("column {},{} of section {} {}", x_, y_, in_quotes(section_.name), problem);
    }

    void note_fault(std::size_t at, std::string_view problem) {
        if (!rest_.span_fault) {
            rest_.span_fault = SpanFault{body_.file_offset + at, about_column(problem)};
        }
    }

    [[noreturn]] void fail(std::size_t at, std::string_view problem) const {
        throw Error(binary_place(body_.path, body_.file_offset + at), about_column(problem));
    }

    Body& body_;
    const SpanOffsets& offsets_;
    VxlSection& section_;
    VxlSectionRest& rest_;
    std::uint8_t x_ = 0;
    std::uint8_t y_ = 0;
};

void write_run(Sink& out, unsigned skip, std::span<const Voxel> run, bool has_normals) {
    out.put(static_cast<char>(skip));
    out.put(static_cast<char>(run.size()));
    for (const Voxel& voxel : run) {
        out.put(static_cast<char>(voxel.colour));
        if (has_normals) {
            out.put(static_cast<char>(voxel.normal));
        }
    }
    out.put(static_cast<char>(run.size()));
}

/// Writes the column of the first voxel, and returns the voxels after it.
std::span<const Voxel> write_column(Sink& out, const VxlSection& section, std::span<const Voxel> voxels) {
    const std::uint32_t column = file_order(voxels.front()) >> 8;
    unsigned z = 0;
    while (!voxels.empty() && file_order(voxels.front()) >> 8 == column) {
        // No cell has z = 255, so consecutive numbers never cross into the next column.
        std::size_t count = 1;
        while (count < voxels.size() && file_order(voxels[count]) == file_order(voxels.front()) + count) {
            ++count;
        }
        write_run(out, voxels.front().cell[2] - z, voxels.first(count), section.normals_mode != 0);
        z = voxels[count - 1].cell[2] + 1U;
        voxels = voxels.subspan(count);
    }
    if (z < section.size[2]) {
        write_run(out, section.size[2] - z, {}, false);
    }
    return voxels;
}

} // namespace

void read_spans(Body& body, const SpanOffsets& offsets, VxlSection& section, VxlSectionRest& rest) {
    SpanReader(body, offsets, section, rest).read();
}

SpanOffsets write_spans(const VxlSection& section, Sink& body) {
    const std::size_t columns = column_count(section);
    std::vector<std::int32_t> tables(2 * columns, empty_column);
    Sink data;
    for (std::span<const Voxel> rest = section.voxels; !rest.empty();) {
        const std::size_t column = std::size_t{rest.front().cell[1]} * section.size[0] + rest.front().cell[0];
        tables[column] = static_cast<std::int32_t>(data.size());
        rest = write_column(data, section, rest);
        tables[columns + column] = static_cast<std::int32_t>(data.size() - 1);
    }
    const auto start = static_cast<std::uint32_t>(body.size());
    const auto table_size = static_cast<std::uint32_t>(4 * columns);
    for (const std::int32_t entry : tables) {
        store<std::int32_t>(body, entry);
    }
    body.write(data.take());
    return {start, start + table_size, start + 2 * table_size};
}

} // namespace formats::voxel
