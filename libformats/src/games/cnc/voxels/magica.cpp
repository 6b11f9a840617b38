#include "games/cnc/voxels/magica.hpp"

#include "base/io/paths.hpp"
#include "base/report.hpp"
#include "base/text/numbers.hpp"
#include "base/text/text.hpp"
#include "codecs/magica/vox.hpp"
#include "games/cnc/voxels/colours.hpp"
#include "games/cnc/voxels/export/export.hpp"
#include "games/cnc/voxels/import/new_model.hpp"
#include "games/cnc/voxels/model_files.hpp"
#include "workspace/transaction.hpp"

#include <algorithm>
#include <numeric>

namespace formats::cnc::voxels {
namespace {

// Palette notes by which we know our own files again, also after MagicaVoxel has saved them.
constexpr std::string_view game_palette_note = "Westwood palette";
constexpr std::string_view colour_zero_note = "colour 0 is ";

constexpr std::uint64_t max_imported_voxels = std::uint64_t{1} << 25;

using ColourMap = std::array<std::uint8_t, 256>;

void say(const Job& job, const std::string& path, std::string_view what) {
    job.notices.add(fmt::format("{}: {}", printable(path), what));
}

/// `.vox` has no colour 0. Gives it a free entry, or failing that the nearest one.
std::uint8_t stand_in_for_zero(const Job& job, const Model& model, magica::Vox& vox) {
    std::array<std::size_t, 256> uses{};
    for (const voxel::VxlSection& section : model.vxl.sections) {
        for (const voxel::Voxel& voxel : section.voxels) {
            ++uses[voxel.colour];
        }
    }
    if (uses[0] == 0) {
        return 0;
    }
    const auto cost = [&](std::size_t i) {
        return uses[i] == 0 ? -1 : colour_distance(vox.palette[i], vox.palette[0]);
    };
    std::size_t best = 1;
    for (std::size_t i = 2; i < uses.size(); ++i) {
        best = cost(i) < cost(best) ? i : best;
    }
    const bool is_free = uses[best] == 0;
    if (is_free) {
        vox.palette[best] = vox.palette[0];
        vox.notes.push_back(fmt::format("{}{}", colour_zero_note, best));
    }
    say(job, model.path,
        fmt::format(".vox has no colour 0, so colour {} stands in on {}; {}", best, counted(uses[0], "voxel"),
                    is_free ? "importing turns it back" : "no entry is free, so this cannot be undone"));
    return static_cast<std::uint8_t>(best);
}

/// The grid keeps its cells, and stands where the middle of the section is.
void add_section(magica::Vox& vox, const Model& model, std::size_t index, std::uint32_t frame,
                 std::uint8_t zero) {
    const voxel::VxlSection& section = model.vxl.sections[index];
    magica::Model grid{.size = glm::max(to_vector(section.size), 1.0F)};
    for (const voxel::Voxel& voxel : section.voxels) {
        grid.voxels.push_back({voxel.cell, voxel.colour == 0 ? zero : voxel.colour});
    }
    const glm::vec3 half = glm::vec3(grid.size) / 2.0F;
    const glm::vec3 middle = section_matrix(model, index, frame) * grid_matrix(section) * glm::vec4(half, 1);
    vox.instances.push_back({.name = section.name,
                             .model = vox.models.size(),
                             .translation = glm::round(middle - half) + glm::floor(half)});
    vox.models.push_back(std::move(grid));
}

bool has_game_indices(const magica::Vox& vox) {
    return std::ranges::find(vox.notes, game_palette_note) != vox.notes.end();
}

/// Our own files keep their indices. Other files' colours go to the nearest entry.
ColourMap map_colours(const ConvertJob& job, const magica::Vox& vox, const Palette& palette) {
    ColourMap map{};
    if (!has_game_indices(vox)) {
        ColourMatcher colours(palette, job.options.house_colour.has_value());
        std::transform(vox.palette.begin(), vox.palette.end(), map.begin(),
                       [&](Rgb colour) { return colours.nearest(colour); });
        return map;
    }
    std::iota(map.begin(), map.end(), std::uint8_t{0});
    for (const std::string& note : vox.notes) {
        if (note.starts_with(colour_zero_note)) {
            map[parse_integer(note.substr(colour_zero_note.size())).value_or(0) & 0xff] = 0;
        }
    }
    return map;
}

glm::vec3 in_scene(const magica::Instance& instance, const magica::Model& model, glm::vec3 grid_point) {
    return instance.rotation * (grid_point - glm::vec3(model.size / 2)) + instance.translation;
}

bool fits_grid(const Box& box) {
    return glm::all(glm::lessThanEqual(box.size(), glm::vec3(voxel::max_grid_size)));
}

/// Round the whole grid if that fits a VXL, else round the voxels alone.
Box box_round(const magica::Instance& instance, const magica::Model& model) {
    Box grid;
    grid.add(in_scene(instance, model, glm::vec3(0)));
    grid.add(in_scene(instance, model, model.size));
    if (fits_grid(grid)) {
        return grid;
    }
    Box voxels;
    for (const magica::Voxel& voxel : model.voxels) {
        voxels.add(in_scene(instance, model, to_vector(voxel.cell)));
        voxels.add(in_scene(instance, model, to_vector(voxel.cell) + 1.0F));
    }
    return voxels.is_empty() ? Box{grid.lower, grid.lower + 1.0F} : voxels;
}

/// The objects that become one section.
struct Cluster {
    Box box;
    std::vector<magica::Instance> instances;
};

/// One for each object, unless there are more objects than the game can draw.
std::vector<Cluster> make_clusters(const std::string& path, const magica::Vox& vox) {
    const bool must_join = vox.instances.size() > max_sections;
    std::vector<Cluster> clusters;
    for (const magica::Instance& instance : vox.instances) {
        const Box box = box_round(instance, vox.models[instance.model]);
        if (!fits_grid(box)) {
            throw Error({.file = path},
                        "an object is 256 cells long, and a VXL holds 255: shrink it or split it");
        }
        auto cluster = std::find_if(clusters.begin(), clusters.end(), [&](const Cluster& other) {
            Box both = other.box;
            both.add(box);
            return must_join && fits_grid(both);
        });
        if (cluster == clusters.end()) {
            cluster = clusters.emplace(cluster);
        }
        cluster->box.add(box);
        cluster->instances.push_back(instance);
        if (clusters.size() > max_sections) {
            throw Error({.file = path},
                        fmt::format("the objects do not fit into {} sections of 255 cells a side: "
                                    "remove some, or move them together",
                                    max_sections));
        }
    }
    return clusters;
}

voxel::VxlSection section_of(const magica::Vox& vox, const Cluster& cluster, const ColourMap& colours) {
    const auto& [box, instances] = cluster;
    voxel::VxlSection section;
    section.name = voxel::nearest_name(instances.size() == 1 ? instances.front().name : "");
    for (int axis = 0; axis < 3; ++axis) {
        section.size[axis] = static_cast<std::uint8_t>(box.size()[axis]);
        section.lower[axis] = box.lower[axis];
        section.upper[axis] = box.upper[axis];
    }
    for (const magica::Instance& instance : instances) {
        const magica::Model& model = vox.models[instance.model];
        for (const magica::Voxel& voxel : model.voxels) {
            const glm::vec<3, std::uint8_t> cell(in_scene(instance, model, to_vector(voxel.cell) + 0.5F) -
                                                 box.lower);
            section.voxels.push_back({{cell.x, cell.y, cell.z}, colours[voxel.colour]});
        }
    }
    voxel::sort_voxels(section.voxels);
    const auto same_cell = [](const voxel::Voxel& a, const voxel::Voxel& b) { return a.cell == b.cell; };
    section.voxels.erase(std::unique(section.voxels.begin(), section.voxels.end(), same_cell),
                         section.voxels.end());
    return section;
}

void check_amount(const std::string& path, const magica::Vox& vox) {
    std::uint64_t count = 0;
    for (const magica::Instance& instance : vox.instances) {
        count += vox.models[instance.model].voxels.size();
    }
    if (count == 0) {
        throw Error({.file = path}, "the scene is empty: add voxels, or show the objects that are hidden");
    }
    if (count > max_imported_voxels) {
        throw Error({.file = path}, fmt::format("the scene has {} voxels, and the limit is {}: remove some",
                                                count, max_imported_voxels));
    }
}

} // namespace

void export_vox(const ConvertJob& job, const Input& input, const std::string& output,
                Transaction& transaction) {
    const FileIndexPtr assets = assets_in(job, folder_of(input.path));
    const Model model = load_drawable_model(job, input.path, find_hva(job.workspace, *assets, input.path));
    magica::Vox vox{.palette = choose_palette(job, *assets, &model.vxl),
                    .notes = {std::string(game_palette_note)}};
    const std::uint8_t zero = stand_in_for_zero(job, model, vox);
    for (std::size_t i = 0; i < model.vxl.sections.size(); ++i) {
        add_section(vox, model, i, wanted_pose(job.options.voxel_export).frame, zero);
    }
    job.notices.add(".vox cannot hold normals, stretched or fractional bounds, HVA rotations or animation: "
                    "each section is a grid of cubes at the nearest whole position; import it with --like to "
                    "get them back");
    transaction.write(output, [&](Sink& out) { magica::write_vox(vox, out); });
}

void import_vox(const ConvertJob& job, const Input& input, const std::string& output,
                Transaction& transaction) {
    const magica::Vox vox = magica::read_vox(job.workspace.read(input.path));
    check_amount(input.path, vox);
    const Palette palette = has_game_indices(vox)
                                ? vox.palette
                                : choose_palette(job, *assets_in(job, folder_of(output)), nullptr);
    const ColourMap colours = map_colours(job, vox, palette);
    std::vector<voxel::VxlSection> sections;
    for (const Cluster& cluster : make_clusters(input.path, vox)) {
        sections.push_back(section_of(vox, cluster, colours));
    }
    if (sections.size() < vox.instances.size()) {
        say(job, input.path,
            fmt::format("{} objects are joined into {}, since the game draws at most {}",
                        vox.instances.size(), counted(sections.size(), "section"), max_sections));
    }
    if (vox.has_keyframes) {
        say(job, input.path, "only the first frame of its animation is imported");
    }
    if (const auto& original = job.options.voxel_import.like) {
        write_revised_model(job, std::move(sections), *original, output, transaction);
        return;
    }
    const bool is_flipbook = vox.is_flipbook && sections.size() == vox.instances.size();
    write_new_model(job, {std::move(sections), palette, is_flipbook}, output, transaction);
}

} // namespace formats::cnc::voxels
