#include "games/cnc/voxels/import/obj_import.hpp"

#include "base/io/files.hpp"
#include "base/io/paths.hpp"
#include "base/report.hpp"
#include "base/text/text.hpp"
#include "games/cnc/voxels/import/new_model.hpp"
#include "games/cnc/voxels/import/voxelise.hpp"
#include "games/cnc/voxels/model_files.hpp"
#include "games/cnc/voxels/options.hpp"

#include <algorithm>
#include <cmath>

namespace formats::cnc::voxels {
namespace {

/// Below this, a mesh was surely not made with one unit to a cell.
constexpr float smallest_likely_model = 8;

float longest(glm::vec3 size) {
    return std::max({size.x, size.y, size.z});
}

void transform(std::vector<mesh::Object>& objects, const glm::mat3& matrix) {
    for (mesh::Object& object : objects) {
        for (mesh::Triangle& triangle : object.triangles) {
            for (glm::vec3& corner : triangle.corners) {
                corner = matrix * corner;
            }
        }
    }
}

void join_objects(std::vector<mesh::Object>& objects) {
    mesh::Object all;
    for (const mesh::Object& object : objects) {
        all.triangles.insert(all.triangles.end(), object.triangles.begin(), object.triangles.end());
    }
    objects = {std::move(all)};
}

/// Cells to one unit of the mesh. The mesh's origin stays the model's, as its pivot.
float choose_scale(const ConvertJob& job, const std::string& path, const std::vector<mesh::Object>& objects) {
    constexpr float farthest = 10'000; // a float has a thousandth of a cell to spare out there
    Box whole;
    float longest_object = 0;
    for (const mesh::Object& object : objects) {
        const Box box = box_of(object);
        whole.add(box);
        longest_object = std::max(longest_object, longest(cells_for(box.size())));
    }
    const float length = longest(whole.size());
    if (!std::isnormal(length)) {
        throw Error({.file = path},
                    fmt::format("the mesh is {} units long: give it a size in the editor", length));
    }
    const auto size = job.options.voxel_import.size;
    if (!size && longest_object > voxel::max_grid_size) {
        throw Error(
            {.file = path},
            fmt::format("at one cell a unit the mesh needs {:.0f} cells a side, and a VXL holds {}: give "
                        "--size with the length that you want, such as --size 48",
                        longest_object, voxel::max_grid_size));
    }
    if (!size && length < smallest_likely_model) {
        job.notices.add(
            fmt::format("{}: at one cell a unit the model is only {:.0f} long; --size sets its length",
                        printable(path), std::ceil(length)));
    }
    const float scale = size ? static_cast<float>(*size) / length : 1;
    if (longest(glm::max(-whole.lower, whole.upper)) * scale > farthest) {
        throw Error({.file = path},
                    fmt::format("the mesh reaches over {} cells from its origin: centre it", farthest));
    }
    return scale;
}

/// Programs write the path that a file had on the artist's machine, so its bare name is tried too.
std::optional<Source> find_beside(Workspace& workspace, const std::string& mesh_path, std::string name) {
    std::ranges::replace(name, '\\', '/');
    const std::string folder(folder_of(mesh_path));
    // Merely looking for a network path makes Windows log in to that machine.
    const bool is_remote = name.starts_with("//") || name.starts_with("/?");
    const auto as_written = is_remote ? std::nullopt : std::optional(join_path(folder, name));
    for (const auto& path :
         {as_written, workspace.find(folder, name), workspace.find(folder, file_name(name))}) {
        if (path && workspace.kind(*path) == FileKind::file && !is_stream(*path)) {
            return workspace.read(*path);
        }
    }
    return std::nullopt;
}

} // namespace

void import_obj(const ConvertJob& job, const Input& input, const std::string& output,
                Transaction& transaction) {
    mesh::ObjFile file = mesh::read_obj(job.workspace.read(input.path), [&](const std::string& name) {
        return find_beside(job.workspace, input.path, name);
    });
    if (file.objects.size() > max_sections) {
        file.losses.push_back(
            fmt::format("{} objects are joined into one section, since the game draws at most {}",
                        file.objects.size(), max_sections));
        join_objects(file.objects);
    }
    for (const std::string& loss : file.losses) {
        job.notices.add(fmt::format("{}: {}", printable(input.path), loss));
    }
    const glm::mat3 axes = glm::transpose(glm::mat3(mesh_axes(job.options.up == ConvertOptions::Axis::z)));
    transform(file.objects, axes * choose_scale(job, input.path, file.objects));

    const Palette palette = choose_palette(job, *assets_in(job, folder_of(output)), nullptr);
    ColourMatcher colours(palette, job.options.house_colour.has_value());
    std::vector<voxel::VxlSection> sections;
    for (const mesh::Object& object : file.objects) {
        sections.push_back(voxelise(object, colours));
        if (job.options.voxel_import.fill != VoxelImport::Fill::shell) {
            fill_hollows(sections.back());
        }
    }
    write_new_model(job, {std::move(sections), palette}, output, transaction);
}

} // namespace formats::cnc::voxels
