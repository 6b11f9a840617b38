#include "games/cnc/voxels/dump.hpp"

#include "base/io/paths.hpp"
#include "base/json/writer.hpp"
#include "base/report.hpp"
#include "base/text/columns.hpp"
#include "base/text/text.hpp"
#include "games/cnc/voxels/model_files.hpp"
#include "games/cnc/voxels/normals.hpp"
#include "games/cnc/voxels/records/records.hpp"

#include <algorithm>
#include <numeric>

namespace formats::cnc::voxels {
namespace {

/// The sections that `--id` names, or all.
std::vector<std::size_t> chosen_sections(const DumpJob& job, const Input& input, std::size_t count,
                                         std::unique_ptr<RecordView> (*view)(const Source&)) {
    if (const auto& id = job.options.id) {
        return records_with_id(view(job.workspace.read(input.path))->records(), *id);
    }
    std::vector<std::size_t> all(count);
    std::iota(all.begin(), all.end(), std::size_t{0});
    return all;
}

/// A damaged HVA does not keep the VXL from being shown.
Model load_for_dump(const Job& job, const Input& input) {
    Model model = load_model(job.workspace, input.path, std::nullopt);
    if (const auto hva_path = find_hva(job.workspace, *assets_in(job, folder_of(input.path)), input.path)) {
        try {
            model.hva = voxel::read_hva(job.workspace.read(*hva_path));
            model.hva_path = *hva_path;
        } catch (const Error& error) {
            job.notices.add(error.what());
        }
    }
    return model;
}

std::string point_text(glm::vec3 point) {
    return fmt::format("{:.4g}, {:.4g}, {:.4g}", point.x + 0.0F, point.y + 0.0F, point.z + 0.0F);
}

std::string normals_text(std::uint8_t mode) {
    if (mode == ts_normals || mode == ra2_normals) {
        return fmt::format("{} ({})", mode, mode == ts_normals ? "TS" : "RA2");
    }
    return mode == 0 ? "0 (unlit)" : std::to_string(mode);
}

std::string_view role_of(const std::string& path) {
    constexpr std::array<std::string_view, 3> names{"body", "turret", "barrel"};
    return names[static_cast<std::size_t>(part_name(path).role)];
}

void add_partner_rows(const Job& job, const Input& input, std::vector<Row>& rows) {
    for (const std::string& path : find_partners(job.workspace, input.path)) {
        rows.push_back({std::string(role_of(path)), std::string(file_name(path))});
    }
}

void write_partners(const Job& job, const Input& input, JsonWriter& json) {
    json.key("partners").begin_array();
    for (const std::string& path : find_partners(job.workspace, input.path)) {
        json.begin_object(JsonWriter::Layout::line);
        json.key("role").string(role_of(path)).key("file").string(path).end_object();
    }
    json.end_array();
}

voxel::Point offset_of(const voxel::Matrix& matrix) {
    return {matrix[3], matrix[7], matrix[11]};
}

bool moves(const voxel::HvaSection& section) {
    return std::ranges::adjacent_find(section.frames, std::not_equal_to{}) != section.frames.end();
}

} // namespace

std::size_t voxel_count(const voxel::Vxl& vxl) {
    std::size_t count = 0;
    for (const voxel::VxlSection& section : vxl.sections) {
        count += section.voxels.size();
    }
    return count;
}

std::string describe(const Model& model) {
    const bool is_short = !model.hva_path.empty() && model.hva.sections.size() < model.vxl.sections.size();
    return fmt::format("{}, {}, {}{}", counted(model.vxl.sections.size(), "section"),
                       counted(voxel_count(model.vxl), "voxel"),
                       model.hva_path.empty() ? "no HVA" : counted(model.hva.frame_count(), "frame"),
                       is_short ? "; the HVA has too few sections" : "");
}

void dump_vxl_text(const DumpJob& job, const Input& input, Sink& out) {
    const Model model = load_for_dump(job, input);
    out.print("{}: VXL model, {}\n\n", input.path, describe(model));
    std::vector<Row> rows{
        {"#", "section", "size", "voxels", "normals", "scale", "lower bounds", "upper bounds"}};
    for (const std::size_t i : chosen_sections(job, input, model.vxl.sections.size(), vxl_records)) {
        const voxel::VxlSection& section = model.vxl.sections[i];
        rows.push_back({std::to_string(i), section.name,
                        fmt::format("{} x {} x {}", section.size[0], section.size[1], section.size[2]),
                        std::to_string(section.voxels.size()), normals_text(section.normals_mode),
                        fmt::format("{:.4g}", section.scale), point_text(to_vector(section.lower)),
                        point_text(to_vector(section.upper))});
    }
    write_columns(out, rows, 2);
    out.put('\n');
    rows = {{"HVA", model.hva_path.empty() ? "none" : std::string(file_name(model.hva_path))}};
    add_partner_rows(job, input, rows);
    if (const Box box = extent(model, 0); !box.is_empty()) {
        rows.push_back(
            {"extent",
             fmt::format("x {:.1f} to {:.1f}, y {:.1f} to {:.1f}, z {:.1f} to {:.1f} in frame 0", box.lower.x,
                         box.upper.x, box.lower.y, box.upper.y, box.lower.z, box.upper.z)});
    }
    write_columns(out, rows, 2);
}

void dump_vxl_json(const DumpJob& job, const Input& input, JsonWriter& json) {
    const Model model = load_for_dump(job, input);
    json.key("sections").begin_array();
    for (const std::size_t i : chosen_sections(job, input, model.vxl.sections.size(), vxl_records)) {
        const voxel::VxlSection& section = model.vxl.sections[i];
        json.begin_object().key("name").string(section.name);
        json.key("size").numbers(section.size).key("normals_mode").integer(section.normals_mode);
        json.key("voxel_count").integer(std::ssize(section.voxels)).key("scale").number(section.scale);
        json.key("lower").numbers(section.lower).key("upper").numbers(section.upper).end_object();
    }
    json.end_array().key("hva");
    if (model.hva_path.empty()) {
        json.null();
    } else {
        json.begin_object(JsonWriter::Layout::line).key("file").string(model.hva_path);
        json.key("frame_count").integer(model.hva.frame_count());
        json.key("section_count").integer(std::ssize(model.hva.sections)).end_object();
    }
    write_partners(job, input, json);
}

void dump_hva_text(const DumpJob& job, const Input& input, Sink& out) {
    const voxel::Hva hva = voxel::read_hva(job.workspace.read(input.path));
    out.print("{}: HVA animation, {}, {}\n\n", input.path, counted(hva.sections.size(), "section"),
              counted(hva.frame_count(), "frame"));
    std::vector<Row> rows{{"#", "section", "moves", "offset in frame 0"}};
    for (const std::size_t i : chosen_sections(job, input, hva.sections.size(), hva_records)) {
        const voxel::HvaSection& section = hva.sections[i];
        rows.push_back(
            {std::to_string(i), section.name, moves(section) ? "yes" : "no",
             section.frames.empty() ? "" : point_text(to_vector(offset_of(section.frames.front())))});
    }
    write_columns(out, rows, 2);
    out.put('\n');
    rows = {
        {"VXL", std::string(file_name(find_side_file(job.workspace, input.path, "vxl").value_or("none")))}};
    add_partner_rows(job, input, rows);
    write_columns(out, rows, 2);
}

void dump_hva_json(const DumpJob& job, const Input& input, JsonWriter& json) {
    const voxel::Hva hva = voxel::read_hva(job.workspace.read(input.path));
    json.key("frame_count").integer(hva.frame_count()).key("sections").begin_array();
    for (const std::size_t i : chosen_sections(job, input, hva.sections.size(), hva_records)) {
        json.begin_object().key("name").string(hva.sections[i].name);
        json.key("offsets").begin_array();
        for (const voxel::Matrix& matrix : hva.sections[i].frames) {
            json.numbers(offset_of(matrix));
        }
        json.end_array().key("frames").begin_array();
        for (const voxel::Matrix& matrix : hva.sections[i].frames) {
            json.numbers(matrix);
        }
        json.end_array().end_object();
    }
    json.end_array().key("vxl").string_or_null(find_side_file(job.workspace, input.path, "vxl").value_or(""));
    write_partners(job, input, json);
}

} // namespace formats::cnc::voxels
