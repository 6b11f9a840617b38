#include "games/cnc/voxels/import/new_model.hpp"

#include "base/io/paths.hpp"
#include "base/report.hpp"
#include "base/text/text.hpp"
#include "games/cnc/voxels/model_files.hpp"
#include "games/cnc/voxels/normals.hpp"
#include "games/cnc/voxels/options.hpp"
#include "games/cnc/voxels/solid.hpp"
#include "workspace/transaction.hpp"

#include <algorithm>

namespace formats::cnc::voxels {
namespace {

/// In a flipbook each section shows in its own frame, and a null matrix hides it in the others.
voxel::Hva hva_for(const auto& sections, bool is_flipbook) {
    voxel::Hva hva;
    for (const auto& section : sections) {
        std::vector<voxel::Matrix> frames(is_flipbook ? sections.size() : 1);
        frames[is_flipbook ? hva.sections.size() : 0] = voxel::identity;
        hva.sections.push_back({section.name, std::move(frames)});
    }
    return hva;
}

std::string hva_file(const voxel::Hva& hva) {
    Sink out;
    write_hva(hva, out);
    return out.take();
}

/// Whether somebody has animated it, so that no import could make it again.
bool holds_animation(const Source& source) {
    if (!voxel::has_hva_size(source.bytes, source.bytes.size())) {
        return false;
    }
    const voxel::Hva hva = voxel::read_hva(source);
    return hva.frame_count() > 1 && (hva.frame_count() != hva.sections.size() ||
                                     source.bytes != hva_file(hva_for(hva.sections, true)));
}

void write_imported_hva(const Job& job, std::string_view bytes, const std::string& output,
                        Transaction& transaction) {
    if (const auto existing = find_side_file(job.workspace, output, "hva")) {
        const Source old = job.workspace.read(*existing);
        if (old.bytes != bytes && holds_animation(old)) {
            throw Error({.file = *existing},
                        "this animation would be lost: write the model under another name, "
                        "delete this file, or keep it with --like for a .vox");
        }
    }
    write_hva_beside(job, bytes, output, transaction);
}

std::uint8_t choose_normals_mode(const ConvertJob& job) {
    const auto engine = parse_engine(job.settings.engine);
    if (!engine && !job.options.voxel_import.normals) {
        job.notices.add("normals are computed for Red Alert 2; give --normals ts for Tiberian Sun");
    }
    const bool is_for_ts = engine && family_of(*engine) == Engine::ts;
    return wanted_normals(job.options.voxel_import).value_or(is_for_ts ? ts_normals : ra2_normals);
}

/// Takes the one that stands for the section out of the list. Editors reorder and rename objects.
std::optional<voxel::VxlSection> take_counterpart(std::vector<voxel::VxlSection>& sections,
                                                  const voxel::VxlSection& original) {
    auto found = std::ranges::find_if(sections, [&](const voxel::VxlSection& section) {
        return section.size == original.size && section.name == original.name;
    });
    if (found == sections.end()) {
        found = std::ranges::find(sections, original.size, &voxel::VxlSection::size);
    }
    if (found == sections.end()) {
        return std::nullopt;
    }
    voxel::VxlSection counterpart = std::move(*found);
    sections.erase(found);
    return counterpart;
}

void keep_normals(const voxel::VxlSection& original, voxel::VxlSection& revised) {
    const Solid before(original);
    const Solid after(revised);
    for (voxel::Voxel& voxel : revised.voxels) {
        const auto old = std::ranges::lower_bound(original.voxels, file_order(voxel), {}, voxel::file_order);
        const std::ptrdiff_t index = after.index(voxel.cell);
        if (old != original.voxels.end() && old->cell == voxel.cell &&
            before.filled_sides(index) == after.filled_sides(index)) {
            voxel.normal = old->normal;
        }
    }
}

} // namespace

void write_new_model(const ConvertJob& job, NewModel model, const std::string& output,
                     Transaction& transaction) {
    const std::uint8_t mode = choose_normals_mode(job);
    voxel::Vxl vxl{.sections = std::move(model.sections), .palettes = {{.colours = model.palette}}};
    for (std::size_t i = 0; i < vxl.sections.size(); ++i) {
        // Of a name in another alphabet, only the blanks and underscores are left.
        if (std::ranges::none_of(vxl.sections[i].name, [](char c) { return is_letter(c) || is_digit(c); })) {
            vxl.sections[i].name = voxel::nearest_name(fmt::format("Section{}", i));
        }
        compute_normals(vxl.sections[i], mode);
    }
    write_imported_hva(job, hva_file(hva_for(vxl.sections, model.is_flipbook)), output, transaction);
    transaction.write(output, [&](Sink& out) { voxel::write_vxl(vxl, out); });
}

void write_revised_model(const ConvertJob& job, std::vector<voxel::VxlSection> sections,
                         const std::string& original, const std::string& output, Transaction& transaction) {
    const Source source = job.workspace.read(original);
    if (extension_of(original) != "vxl" && !source.bytes.starts_with(voxel::vxl_signature)) {
        throw Error({.file = original}, "--like: expected the VXL that the .vox was made from");
    }
    voxel::Vxl vxl = voxel::read_vxl(source);
    if (sections.size() != vxl.sections.size()) {
        throw Error({.file = original},
                    fmt::format("--like needs an object for each of this model's {}, found {}",
                                counted(vxl.sections.size(), "section"), sections.size()));
    }
    const auto wanted_mode = wanted_normals(job.options.voxel_import);
    for (voxel::VxlSection& section : vxl.sections) {
        auto revised = take_counterpart(sections, section);
        if (!revised) {
            throw Error(
                {.file = original},
                fmt::format("--like needs an object of {} x {} x {} cells for section {}: keep the size "
                            "of each object, and do not turn it",
                            section.size[0], section.size[1], section.size[2], in_quotes(section.name)));
        }
        section.normals_mode = wanted_mode.value_or(section.normals_mode);
        compute_normals(*revised, section.normals_mode);
        if (!wanted_mode) {
            keep_normals(section, *revised);
        }
        section.voxels = std::move(revised->voxels);
    }
    if (const auto hva = find_hva(job.workspace, *assets_in(job, folder_of(original)), original)) {
        write_imported_hva(job, job.workspace.read(*hva).bytes, output, transaction);
    }
    transaction.write(
        output, [&](Sink& out) { voxel::write_vxl(vxl, out); }, update_or(WriteAs::output, original, output));
}

} // namespace formats::cnc::voxels
