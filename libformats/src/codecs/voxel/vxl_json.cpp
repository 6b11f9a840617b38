#include "base/json/writer.hpp"
#include "codecs/voxel/vxl.hpp"

namespace formats::voxel {
namespace {

void write_palette(JsonWriter& json, const VxlPalette& palette) {
    json.begin_object().key("remap").numbers(palette.remap);
    if (palette.colours != Palette{}) {
        json.key("colours").begin_array();
        for (const Rgb colour : palette.colours) {
            json.string(format_colour(colour));
        }
        json.end_array();
    }
    json.end_object();
}

void write_section(JsonWriter& json, const VxlSection& section) {
    const VxlSectionRest& rest = rest_of(section);
    json.begin_object();
    write_name(json, "name", stored_name(section));
    json.key("size").numbers(section.size);
    json.key("normals_mode").integer(section.normals_mode);
    json.key("scale").exact(section.scale);
    json.key("lower").exacts(section.lower);
    json.key("upper").exacts(section.upper);
    json.key("transform").exacts(rest.transform);
    if (rest.unused != VxlSectionRest{}.unused) {
        json.key("unused").numbers(rest.unused);
    }
    json.key("voxel_count").integer(std::ssize(section.voxels));
    json.key("voxels").begin_array();
    for (const Voxel& voxel : section.voxels) {
        json.begin_array(JsonWriter::Layout::line);
        json.integer(voxel.cell[0]).integer(voxel.cell[1]).integer(voxel.cell[2]).integer(voxel.colour);
        if (section.normals_mode != 0) {
            json.integer(voxel.normal);
        }
        json.end_array();
    }
    json.end_array().end_object();
}

template <class Integers> Integers read_integers(const JsonValue& list) {
    Integers integers{};
    const auto items = list.items(integers.size());
    for (std::size_t i = 0; i < integers.size(); ++i) {
        integers[i] = items[i].template integer<typename Integers::value_type>();
    }
    return integers;
}

VxlPalette read_palette(const JsonValue& object) {
    object.allow_only({"remap", "colours"});
    VxlPalette palette;
    if (const auto remap = object.find("remap")) {
        palette.remap = read_integers<decltype(palette.remap)>(*remap);
    }
    if (const auto colours = object.find("colours")) {
        const auto items = colours->items(palette.colours.size());
        for (std::size_t i = 0; i < items.size(); ++i) {
            const auto colour = parse_colour(items[i].string());
            if (!colour) {
                items[i].expected("a colour such as \"#ff8000\"");
            }
            palette.colours[i] = *colour;
        }
    }
    return palette;
}

Voxel read_voxel(const JsonValue& list, bool has_normals) {
    const auto items = list.items();
    if (items.size() != 5 && (has_normals || items.size() != 4)) {
        list.expected(has_normals ? "[x, y, z, colour, normal]" : "[x, y, z, colour]");
    }
    const auto byte = [&](std::size_t i) { return items[i].integer<std::uint8_t>(); };
    return {{byte(0), byte(1), byte(2)}, byte(3), has_normals ? byte(4) : std::uint8_t{0}};
}

VxlSection read_section(const JsonValue& object) {
    object.allow_only({"name", "name_leftovers", "size", "normals_mode", "scale", "lower", "upper",
                       "transform", "unused", "voxel_count", "voxels"});
    VxlSection section;
    VxlSectionRest rest{.name = read_name(object, "name")};
    section.name = text_of(rest.name);
    section.size = read_integers<Cell>(object.at("size"));
    section.normals_mode = object.at("normals_mode").integer<std::uint8_t>();
    section.lower = read_floats<Point>(object.at("lower"));
    section.upper = read_floats<Point>(object.at("upper"));
    if (const auto scale = object.find("scale")) {
        section.scale = scale->exact();
    }
    if (const auto transform = object.find("transform")) {
        rest.transform = read_matrix(*transform);
    }
    if (const auto unused = object.find("unused")) {
        rest.unused = read_integers<decltype(rest.unused)>(*unused);
    }
    for (const JsonValue& voxel : object.at("voxels").items()) {
        section.voxels.push_back(read_voxel(voxel, section.normals_mode != 0));
    }
    sort_voxels(section.voxels);
    if (const std::string problem = misfit(section); !problem.empty()) {
        object.at("voxels").fail(problem);
    }
    set_rest(section, std::move(rest));
    return section;
}

StoredLayout read_layout(const JsonValue& object) {
    object.allow_only({"tailer_of_section", "body", "tailers"});
    StoredLayout layout{{}, object.at("body").base64(), object.at("tailers").base64()};
    for (const JsonValue& index : object.at("tailer_of_section").items()) {
        layout.tailer_of_section.push_back(index.integer<std::uint32_t>());
    }
    return layout;
}

} // namespace

void vxl_to_json(const Vxl& vxl, JsonWriter& json) {
    const VxlRest& rest = rest_of(vxl);
    if (rest.signature != VxlRest{}.signature) {
        write_name(json, "signature", rest.signature);
    }
    json.key("sections").begin_array();
    for (const VxlSection& section : vxl.sections) {
        write_section(json, section);
    }
    json.end_array().key("palettes").begin_array();
    for (const VxlPalette& palette : vxl.palettes) {
        write_palette(json, palette);
    }
    json.end_array();
    if (rest.layout) {
        json.key("layout").begin_object();
        json.key("tailer_of_section").numbers(rest.layout->tailer_of_section);
        json.key("body").base64(rest.layout->body);
        json.key("tailers").base64(rest.layout->tailers);
        json.end_object();
    }
    if (!rest.trailing.empty()) {
        json.key("trailing").base64(rest.trailing);
    }
}

Vxl vxl_from_json(const JsonValue& root) {
    root.allow_only({"version", "format", "signature", "signature_leftovers", "sections", "palettes",
                     "layout", "trailing"});
    Vxl vxl;
    VxlRest rest;
    rest.signature = read_name(root, "signature", vxl_signature);
    for (const JsonValue& section : root.at("sections").items()) {
        vxl.sections.push_back(read_section(section));
    }
    if (const auto palettes = root.find("palettes")) {
        vxl.palettes.clear();
        for (const JsonValue& palette : palettes->items()) {
            vxl.palettes.push_back(read_palette(palette));
        }
    }
    if (const auto layout = root.find("layout")) {
        rest.layout = read_layout(*layout);
    }
    if (const auto trailing = root.find("trailing")) {
        rest.trailing = trailing->base64();
    }
    set_rest(vxl, std::move(rest));
    return vxl;
}

} // namespace formats::voxel
