#include "base/code_page.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "codecs/mesh/obj.hpp"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace formats::mesh {
namespace {

constexpr Rgb plain_grey{160, 160, 160};

/// tinyobjloader reads a number that it cannot parse, NaN included, as 0, drops or misreads faces
/// with bad indices, and starts a shape at each group. So every line is looked at here first.
class Screening {
public:
    Screening(const Source& source, const FindLibrary& find_library, ObjFile& file)
        : source_(source), find_library_(find_library), file_(file) {
        for (const std::string_view line : split_words(source.bytes, "\r\n")) {
            screen(trim(line.substr(0, line.find('#'))));
        }
    }

    std::string geometry;
    std::string materials;

private:
    void screen(std::string_view line) {
        const auto words = split_words(line);
        if (words.empty()) {
            return;
        }
        if (words[0] == "v") {
            check_vertex(words);
        } else if (words[0] == "f") {
            add_face(words);
            return;
        } else if (words[0] == "mtllib") {
            add_libraries(trim(line.substr(words[0].size())));
            return;
        } else if (words[0] != "o" && words[0] != "usemtl") {
            return;
        }
        geometry.append(line).push_back('\n');
    }

    void check_vertex(const std::vector<std::string_view>& words) {
        if (words.size() < 4) {
            fail(words[0], fmt::format("expected a vertex of three numbers, found {}", words.size() - 1));
        }
        for (std::size_t i = 1; i < words.size(); ++i) {
            const auto number = parse_float(words[i]);
            if (!number || !std::isfinite(*number)) {
                fail(words[i], fmt::format("expected a finite number, found {}: move or delete this vertex "
                                           "and export the mesh again",
                                           in_quotes(words[i])));
            }
        }
        ++vertex_count_;
    }

    void add_face(const std::vector<std::string_view>& words) {
        geometry += 'f';
        for (std::size_t i = 1; i < words.size(); ++i) {
            const std::string_view vertex = words[i].substr(0, words[i].find('/'));
            const auto index = parse_integer(vertex);
            if (!index || *index == 0 || *index > vertex_count_ || *index < -vertex_count_) {
                fail(words[i], fmt::format("expected one of the {} vertices so far, found {}", vertex_count_,
                                           in_quotes(words[i])));
            }
            geometry.append(" ").append(vertex);
        }
        geometry += '\n';
    }

    /// The text is one name that may have spaces in it, or several names.
    void add_libraries(std::string_view names) {
        bool is_found = add_library(names);
        if (!is_found) {
            for (const std::string_view name : split_words(names)) {
                is_found = add_library(name) || is_found;
            }
        }
        if (!is_found) {
            file_.losses.push_back(
                fmt::format("the material library {} is missing, so its colours are grey", in_quotes(names)));
        }
    }

    bool add_library(std::string_view name) {
        const auto library = find_library_(std::string(name));
        if (library) {
            materials.append(as_utf8(*library).bytes).push_back('\n');
        }
        return library.has_value();
    }

    [[noreturn]] void fail(std::string_view word, std::string message) const {
        const auto offset = static_cast<std::size_t>(word.data() - source_.bytes.data());
        throw Error(text_place(source_, offset, word.size()), std::move(message));
    }

    const Source& source_;
    const FindLibrary& find_library_;
    ObjFile& file_;
    std::int64_t vertex_count_ = 0;
};

Rgb colour_from(const float* channels, float full) {
    Rgb colour{};
    for (std::size_t i = 0; i < colour.size(); ++i) {
        colour[i] = static_cast<std::uint8_t>(std::lround(std::clamp(channels[i] / full, 0.0F, 1.0F) * 255));
    }
    return colour;
}

std::optional<std::uint8_t> palette_index_in(std::string_view material) {
    if (!material.starts_with(palette_material_prefix)) {
        return std::nullopt;
    }
    // Blender appends ".001" to a name that it already has.
    const auto index = parse_integer(split(material.substr(palette_material_prefix.size()), '.').front());
    if (!index || *index < 0 || *index > 255) {
        return std::nullopt;
    }
    return static_cast<std::uint8_t>(*index);
}

struct Parsed {
    tinyobj::attrib_t attributes;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
    float full_vertex_colour = 1; ///< Some programs write vertex colours from 0 to 255.
};

Parsed parse(const Source& source, const Screening& screened) {
    std::istringstream geometry("mtllib all\n" + screened.geometry);
    std::istringstream materials(screened.materials);
    tinyobj::MaterialStreamReader material_reader(materials);
    Parsed parsed;
    std::string warnings;
    std::string errors;
    const bool triangulate = true;
    const bool invent_vertex_colours = false;
    if (!tinyobj::LoadObj(&parsed.attributes, &parsed.shapes, &parsed.materials, &warnings, &errors,
                          &geometry, &material_reader, triangulate, invent_vertex_colours)) {
        throw Error({.file = source.path}, printable(trim(errors)));
    }
    const auto& colours = parsed.attributes.colors;
    if (std::any_of(colours.begin(), colours.end(), [](float value) { return value >= 2; })) {
        parsed.full_vertex_colour = 255;
    }
    return parsed;
}

Triangle triangle_of(const Parsed& parsed, const tinyobj::mesh_t& mesh, std::size_t face) {
    const auto& positions = parsed.attributes.vertices;
    const auto& colours = parsed.attributes.colors;
    Triangle triangle;
    triangle.colours.fill(plain_grey);
    if (mesh.material_ids[face] >= 0) {
        const tinyobj::material_t& material = parsed.materials[mesh.material_ids[face]];
        triangle.colours.fill(colour_from(material.diffuse, 1));
        triangle.palette_index = palette_index_in(material.name);
    }
    for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t at = 3 * static_cast<std::size_t>(mesh.indices[3 * face + i].vertex_index);
        triangle.corners[i] = {positions[at], positions[at + 1], positions[at + 2]};
        if (colours.size() == positions.size()) {
            triangle.colours[i] = colour_from(&colours[at], parsed.full_vertex_colour);
        }
    }
    return triangle;
}

} // namespace

ObjFile read_obj(const Source& source, const FindLibrary& find_library) {
    ObjFile file;
    const Source text = as_utf8(source);
    const Parsed parsed = parse(text, Screening(text, find_library, file));
    for (const tinyobj::shape_t& shape : parsed.shapes) {
        Object object{shape.name, {}};
        for (std::size_t face = 0; face < shape.mesh.indices.size() / 3; ++face) {
            object.triangles.push_back(triangle_of(parsed, shape.mesh, face));
        }
        if (!object.triangles.empty()) {
            file.objects.push_back(std::move(object));
        }
    }
    if (file.objects.empty()) {
        throw Error({.file = source.path}, "the mesh is empty: export it with faces ('f' lines)");
    }
    for (const tinyobj::material_t& material : parsed.materials) {
        if (!material.diffuse_texname.empty()) {
            file.losses.emplace_back("textures are not read: bake them into vertex colours");
        }
    }
    return file;
}

} // namespace formats::mesh
