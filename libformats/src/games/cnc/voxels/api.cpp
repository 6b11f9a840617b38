#include "base/io/files.hpp"
#include "base/io/paths.hpp"
#include "base/text/text.hpp"
#include "codecs/voxel/hva.hpp"
#include "codecs/voxel/vxl.hpp"
#include "games/cnc/voxels/colours.hpp"
#include "games/cnc/voxels/model_files.hpp"
#include "games/cnc/voxels/normals.hpp"
#include "workspace/transaction.hpp"
#include "workspace/workspace.hpp"

#include <formats/voxel.hpp>

#include <algorithm>

// The functions of <formats/voxel.hpp>. A fault that a file had when it was read is no reason to refuse it.
namespace formats::voxel {
namespace {

void refuse_section(const std::string& file, std::size_t index, const std::string& name,
                    const std::string& problem) {
    if (!problem.empty()) {
        throw Error({.file = file, .json_path = fmt::format(".sections[{}]", index)},
                    fmt::format("section {}: {}", in_quotes(name), problem));
    }
}

template <class File> void check_sections_and_names(const File& file, const std::string& path) {
    if (file.sections.empty() && (!file.rest || file.rest->section_count != 0)) {
        throw Error({.file = path}, "expected at least one section, found none");
    }
    for (std::size_t i = 0; i < file.sections.size(); ++i) {
        Name name{};
        refuse_section(path, i, file.sections[i].name, set_text(name, file.sections[i].name));
    }
}

/// Why the section cannot be written, or nothing. Its voxels are in file order.
std::string problem_of(const VxlSection& section) {
    constexpr std::uint8_t last = cnc::voxels::last_normals_mode;
    if (section.normals_mode > last && section.normals_mode != rest_of(section).normals_mode) {
        return fmt::format("expected a normals mode from 0 to {}, found {}", last, section.normals_mode);
    }
    return misfit(section);
}

void fill_in_defaults(VxlSection& section) {
    if (section.lower == Point{} && section.upper == Point{}) {
        const glm::vec3 size = cnc::voxels::to_vector(section.size);
        section.lower = {-size.x / 2, -size.y / 2, 0};
        section.upper = {size.x / 2, size.y / 2, size.z};
    }
    if (std::ranges::all_of(section.voxels, [](const Voxel& voxel) { return voxel.normal == 0; })) {
        section.compute_normals();
    }
}

std::string checked_bytes(Vxl vxl, const std::string& path) {
    check_sections_and_names(vxl, path);
    for (std::size_t i = 0; i < vxl.sections.size(); ++i) {
        VxlSection& section = vxl.sections[i];
        sort_voxels(section.voxels);
        refuse_section(path, i, section.name, problem_of(section));
        if (!section.rest) {
            fill_in_defaults(section);
        }
    }
    for (VxlPalette& palette : vxl.palettes) {
        if (!vxl.rest && palette.colours == Palette{}) {
            palette.colours = cnc::voxels::built_in_palette();
        }
    }
    Sink out;
    write_vxl(vxl, out);
    return out.take();
}

std::string checked_bytes(const Hva& hva, const std::string& path) {
    check_sections_and_names(hva, path);
    for (std::size_t i = 0; i < hva.sections.size(); ++i) {
        refuse_section(path, i, hva.sections[i].name, uneven(hva, hva.sections[i]));
    }
    if (hva.frame_count() == 0 && (!hva.rest || hva.rest->frame_count != 0)) {
        throw Error({.file = path}, "expected at least one frame, found none");
    }
    Sink out;
    write_hva(hva, out);
    return out.take();
}

template <class File> void save_alone(const File& file, const std::string& path) {
    Transaction files;
    files.write(path, checked_bytes(file, path));
    files.commit();
}

std::optional<std::string> hva_beside(const std::string& vxl_path) {
    Workspace workspace(Registry{});
    return cnc::voxels::find_side_file(workspace, vxl_path, "hva");
}

Hva still_hva(const Vxl& vxl) {
    Hva hva;
    for (const VxlSection& section : vxl.sections) {
        hva.sections.push_back({section.name, {identity}});
    }
    return hva;
}

void check_coverage(const Vxl& vxl, const Hva& hva, const std::string& hva_path) {
    const bool is_as_read = vxl.sections.size() == rest_of(vxl).section_count &&
                            hva.sections.size() == rest_of(hva).section_count;
    if (hva.sections.size() < vxl.sections.size() && !is_as_read) {
        throw Error({.file = hva_path},
                    fmt::format("expected {} as in the VXL, found {}",
                                counted(vxl.sections.size(), "section"), hva.sections.size()));
    }
}

} // namespace

void VxlSection::compute_normals() {
    VxlSection sorted = *this;
    sort_voxels(sorted.voxels);
    if (const std::string problem = problem_of(sorted); !problem.empty()) {
        throw Error(fmt::format("section {}: {}", in_quotes(name), problem));
    }
    if (!cnc::voxels::normal_table(normals_mode).empty()) {
        cnc::voxels::compute_normals(*this, normals_mode);
    }
}

Vxl Vxl::parse(std::string_view bytes, const std::string& name) {
    return read_vxl({name, bytes});
}

Vxl Vxl::open(const std::string& path) {
    return read_vxl(read_file(path));
}

std::string Vxl::bytes() const {
    return checked_bytes(*this, "VXL");
}

void Vxl::save(const std::string& path) const {
    save_alone(*this, path);
}

Hva Hva::parse(std::string_view bytes, const std::string& name) {
    return read_hva({name, bytes});
}

Hva Hva::open(const std::string& path) {
    return read_hva(read_file(path));
}

std::string Hva::bytes() const {
    return checked_bytes(*this, "HVA");
}

void Hva::save(const std::string& path) const {
    save_alone(*this, path);
}

Model Model::open(const std::string& vxl_path) {
    Model model{.vxl = Vxl::open(vxl_path)};
    if (const auto hva_path = hva_beside(vxl_path)) {
        model.hva = Hva::open(*hva_path);
    }
    return model;
}

void Model::save(const std::string& vxl_path) const {
    if (extension_of(vxl_path) != "vxl") {
        throw Error({.file = vxl_path}, "expected a name that ends in .vxl, beside which the HVA is saved");
    }
    Transaction files;
    files.write(vxl_path, checked_bytes(vxl, vxl_path));
    const bool has_hva = hva.rest || !hva.sections.empty();
    if (has_hva || !vxl.rest) {
        const std::string hva_path = hva_beside(vxl_path).value_or(cnc::voxels::twin_path(vxl_path, "hva"));
        const Hva written = has_hva ? hva : still_hva(vxl);
        check_coverage(vxl, written, hva_path);
        files.write(hva_path, checked_bytes(written, hva_path));
    } else if (const auto beside = hva_beside(vxl_path)) {
        check_coverage(vxl, Hva::open(*beside), *beside);
    }
    files.commit();
}

} // namespace formats::voxel
