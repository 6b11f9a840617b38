#include "codecs/quake/bsp.hpp"

#include "base/io/bytes.hpp"
#include "base/text/text.hpp"

#include <algorithm>

namespace formats::quake {
namespace {

std::size_t aligned(std::size_t offset) {
    return (offset + 3) / 4 * 4;
}

std::string describe_start(std::string_view bytes) {
    const std::string start = in_quotes(bytes.substr(0, 4));
    const auto kind = foreign_bsp_kind(bytes);
    return kind ? fmt::format("{} ({})", *kind, start) : start;
}

/// Where the file holds offsets: in the header, and in the BSPX directory that may follow the lumps.
std::vector<std::size_t> offset_fields(const Source& bsp, const std::array<Lump, lump_count>& lumps) {
    constexpr std::size_t name_size = 24;
    std::vector<std::size_t> fields;
    std::size_t end = 0;
    for (std::size_t i = 0; i < lump_count; ++i) {
        end = std::max(end, aligned(std::size_t{lumps[i].offset} + lumps[i].length));
        if (i != 0) {
            fields.push_back(4 + 8 * i);
        }
    }
    if (end < bsp.bytes.size() && bsp.bytes.substr(end).starts_with("BSPX")) {
        ByteReader in(bsp);
        in.seek(end + 4, "BSPX directory");
        for (std::uint32_t left = in.count("BSPX lump count", name_size + 8); left > 0; --left) {
            fields.push_back(in.offset() + name_size);
            in.take(name_size + 8, "BSPX lump");
        }
    }
    return fields;
}

Replacement number_at(std::size_t offset, std::size_t number) {
    Sink bytes;
    store<std::uint32_t>(bytes, static_cast<std::uint32_t>(number));
    return {offset, sizeof(std::uint32_t), bytes.take()};
}

} // namespace

std::optional<std::string_view> bsp_version(std::string_view head) {
    if (head.starts_with("BSP2") || head.starts_with("2PSB")) {
        return head.starts_with("BSP2") ? "BSP2" : "2PSB";
    }
    const std::uint32_t number = head.size() < 4 ? 0 : load<std::uint32_t>(head);
    if (number == 29 || number == 30) {
        return number == 29 ? "29" : "30";
    }
    return std::nullopt;
}

std::optional<std::string_view> foreign_bsp_kind(std::string_view head) {
    if (head.starts_with("IDP")) {
        return head.starts_with("IDP3") ? "an MD3 model" : "a model";
    }
    if (head.starts_with("IDSP")) {
        return "a sprite";
    }
    if (head.size() >= 4 && head.substr(1, 3) == "BSP") {
        return "a later game's level";
    }
    return std::nullopt;
}

std::array<Lump, lump_count> read_lumps(const Source& bsp) {
    ByteReader in(bsp);
    if (!bsp_version(in.take(4, "BSP version"))) {
        in.fail(0,
                "expected a Quake BSP (version 29 or 30, BSP2 or 2PSB), found " + describe_start(bsp.bytes));
    }
    std::array<Lump, lump_count> lumps;
    for (std::size_t i = 0; i < lump_count; ++i) {
        const Lump lump{in.read<std::uint32_t>("lump offset"), in.read<std::uint32_t>("lump length")};
        const bool is_inside =
            lump.offset >= bsp_header_size && std::uint64_t{lump.offset} + lump.length <= bsp.bytes.size();
        if (!is_inside && (i == 0 || lump.length != 0)) {
            in.fail(
                in.offset() - 8,
                fmt::format("expected lump {} between the header and the file's end at {}, found {} at {}", i,
                            bsp.bytes.size(), counted(lump.length, "byte"), lump.offset));
        }
        lumps[i] = is_inside ? lump : Lump{};
    }
    return lumps;
}

std::optional<std::array<Vector, 2>> model_bounds(const Source& bsp, std::size_t model) {
    const Lump models = read_lumps(bsp)[model_lump];
    if (model >= models.length / model_size) {
        return std::nullopt;
    }
    return load<std::array<Vector, 2>>(bsp.bytes, models.offset + model * model_size);
}

std::string with_entity_lump(const Source& bsp, std::string_view lump) {
    const std::array<Lump, lump_count> lumps = read_lumps(bsp);
    const Lump old = lumps.front();
    if (lump.size() == old.length) {
        return replace_ranges(bsp.bytes, {{old.offset, old.length, std::string(lump)}});
    }
    const std::size_t old_end = std::size_t{old.offset} + old.length;
    std::size_t padded_end = std::min(aligned(old_end), bsp.bytes.size());
    for (std::size_t i = 1; i < lump_count; ++i) {
        const Lump& other = lumps[i];
        if (other.length != 0 && other.offset < old_end && other.offset + other.length > old.offset) {
            throw Error(
                binary_place(bsp.path, old.offset),
                fmt::format("expected the entities in a lump of their own, found lump {} there too", i));
        }
        padded_end = other.offset >= old_end ? std::min<std::size_t>(padded_end, other.offset) : padded_end;
    }
    std::string padded(lump);
    padded.resize(aligned(old.offset + lump.size()) - old.offset);
    std::vector<Replacement> edits{number_at(8, lump.size())};
    for (const std::size_t field : offset_fields(bsp, lumps)) {
        if (const auto offset = load<std::uint32_t>(bsp.bytes, field); offset >= padded_end) {
            edits.push_back(number_at(field, offset - padded_end + old.offset + padded.size()));
        }
    }
    edits.push_back({old.offset, padded_end - old.offset, std::move(padded)});
    return replace_ranges(bsp.bytes, std::move(edits));
}

} // namespace formats::quake
