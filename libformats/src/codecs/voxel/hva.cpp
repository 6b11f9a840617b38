#include "codecs/voxel/hva.hpp"

#include "base/io/bytes.hpp"
#include "base/json/writer.hpp"
#include "base/text/text.hpp"

namespace formats::voxel {
namespace {

HvaSection section_named(const Name& name) {
    HvaSection section{.name = text_of(name)};
    set_rest(section, HvaSectionRest{name});
    return section;
}

} // namespace

std::uint32_t Hva::frame_count() const {
    return sections.empty() ? rest_of(*this).frame_count
                            : static_cast<std::uint32_t>(sections.front().frames.size());
}

std::string uneven(const Hva& hva, const HvaSection& section) {
    if (section.frames.size() == hva.frame_count()) {
        return {};
    }
    return fmt::format("expected {} as in the first section, found {}", counted(hva.frame_count(), "frame"),
                       section.frames.size());
}

bool has_hva_size(std::string_view head, std::uint64_t size) {
    if (head.size() < hva_name_offset(0)) {
        return false;
    }
    const std::uint64_t frames = load<std::uint32_t>(head, hva_frame_count_offset);
    const std::uint64_t sections = load<std::uint32_t>(head, hva_section_count_offset);
    const std::uint64_t matrices = frames * sections;
    return matrices > 0 && matrices < size && size == hva_name_offset(sections) + matrices * sizeof(Matrix);
}

Hva read_hva(const Source& source) {
    ByteReader in(source);
    Hva hva;
    HvaRest rest;
    rest.title = in.read<Name>("HVA title");
    rest.frame_count = in.read<std::uint32_t>("frame count");
    hva.sections.resize(in.count("section count", sizeof(Name)));
    for (HvaSection& section : hva.sections) {
        section = section_named(in.read<Name>("section name"));
    }
    const std::size_t section_count = hva.sections.size();
    const std::uint64_t matrix_count = std::uint64_t{rest.frame_count} * section_count;
    if (matrix_count > in.remaining() / sizeof(Matrix)) {
        in.fail(hva_frame_count_offset,
                fmt::format("expected {} for {} of {}, but the file has room for {}",
                            counted(matrix_count, "matrix", "matrices"), counted(rest.frame_count, "frame"),
                            counted(section_count, "section"), in.remaining() / sizeof(Matrix)));
    }
    // All sections of frame 0 come first. XCC's tools have it the other way round.
    for (std::size_t i = 0; i < matrix_count; ++i) {
        hva.sections[i % section_count].frames.push_back(in.read<Matrix>("matrix"));
    }
    rest.trailing = source.bytes.substr(in.offset());
    rest.section_count = section_count;
    set_rest(hva, std::move(rest));
    return hva;
}

void write_hva(const Hva& hva, Sink& out) {
    const std::size_t section_count = hva.sections.size();
    store<Name>(out, rest_of(hva).title);
    store<std::uint32_t>(out, hva.frame_count());
    store<std::uint32_t>(out, static_cast<std::uint32_t>(section_count));
    for (const HvaSection& section : hva.sections) {
        store<Name>(out, stored_name(section));
    }
    for (std::size_t i = 0; i < hva.frame_count() * section_count; ++i) {
        store<Matrix>(out, hva.sections[i % section_count].frames[i / section_count]);
    }
    out.write(rest_of(hva).trailing);
}

void hva_to_json(const Hva& hva, JsonWriter& json) {
    const HvaRest& rest = rest_of(hva);
    write_name(json, "title", rest.title);
    if (hva.sections.empty()) {
        json.key("frame_count").integer(rest.frame_count);
    }
    json.key("sections").begin_array();
    for (const HvaSection& section : hva.sections) {
        json.begin_object();
        write_name(json, "name", stored_name(section));
        json.key("frames").begin_array();
        for (const Matrix& matrix : section.frames) {
            json.exacts(matrix);
        }
        json.end_array().end_object();
    }
    json.end_array();
    if (!rest.trailing.empty()) {
        json.key("trailing").base64(rest.trailing);
    }
}

Hva hva_from_json(const JsonValue& root) {
    root.allow_only({"version", "format", "title", "title_leftovers", "frame_count", "sections", "trailing"});
    Hva hva;
    HvaRest rest;
    rest.title = read_name(root, "title");
    if (const auto frame_count = root.find("frame_count")) {
        rest.frame_count = frame_count->integer<std::uint32_t>();
    }
    for (const JsonValue& object : root.at("sections").items()) {
        object.allow_only({"name", "name_leftovers", "frames"});
        HvaSection& section = hva.sections.emplace_back(section_named(read_name(object, "name")));
        for (const JsonValue& matrix : object.at("frames").items()) {
            section.frames.push_back(read_matrix(matrix));
        }
        if (const std::string problem = uneven(hva, section); !problem.empty()) {
            object.at("frames").fail(problem);
        }
    }
    if (const auto trailing = root.find("trailing")) {
        rest.trailing = trailing->base64();
    }
    set_rest(hva, std::move(rest));
    return hva;
}

} // namespace formats::voxel
