#include "verbs/turrets/listing.hpp"

#include "base/io/paths.hpp"
#include "base/json/writer.hpp"
#include "base/text/columns.hpp"
#include "base/text/text.hpp"
#include "games/cnc/voxels/dump.hpp"
#include "games/cnc/voxels/model_files.hpp"

namespace formats {
namespace {

using namespace cnc::turrets;

std::string_view status_name(ModelFile::Status status) {
    constexpr std::array<std::string_view, 4> names{"found", "missing", "optional", "not-checked"};
    return names[static_cast<std::size_t>(status)];
}

void write_contents(Project& project, const ModelFile& file, JsonWriter& json) {
    json.key("path").string(*file.path).key("hva").string_or_null(file.hva_path.value_or(""));
    try {
        const auto model = cnc::voxels::load_model(project, *file.path, file.hva_path);
        json.key("section_count").integer(std::ssize(model.vxl.sections));
        json.key("voxel_count").integer(static_cast<std::int64_t>(cnc::voxels::voxel_count(model.vxl)));
        json.key("frame_count").integer(model.hva.frame_count);
    } catch (const Error& error) {
        json.key("problem").string(error.what());
    }
}

void write_file(Project& project, const std::optional<ModelFile>& file, JsonWriter& json) {
    if (!file) {
        json.null();
        return;
    }
    json.begin_object(JsonWriter::Layout::line);
    json.key("file").string(file->name + ".VXL").key("status").string(status_name(file->status));
    if (file->path) {
        write_contents(project, *file, json);
    }
    json.end_object();
}

void write_gun(Project& project, const Gun& gun, JsonWriter& json) {
    write_file(project, gun.turret, json.key("turret"));
    write_file(project, gun.barrel, json.key("barrel"));
}

/// Several folders and archives may have the name, so the one that wins is worth a word.
std::string whereabouts(const Collection& collection, const ModelFile& file) {
    const bool is_elsewhere =
        file.path && !collection.engine.empty() && folder_of(*file.path) != folder_of(collection.source);
    return is_elsewhere ? fmt::format(", in {}", folder_of(*file.path)) : "";
}

void write_set_text(Project& project, const Collection& collection, const TurretSet& set, Sink& out) {
    const bool has_rules = !collection.engine.empty();
    out.print("\n  {}{}\n", printable(set.id), has_rules ? fmt::format(" ({})", set.kind) : "");
    std::vector<Row> rows;
    if (!set.anim.empty()) {
        rows.push_back({"animation", set.anim});
    }
    for (std::size_t i = 0; i < set.wall_tower_anims.size(); ++i) {
        rows.push_back(
            {"animation", set.wall_tower_anims[i], fmt::format("with {} filled", counted(i + 1, "level"))});
    }
    for (const auto& [role, file] : files_of(set)) {
        rows.push_back(
            {role, file->name + ".VXL", describe_file(project, *file) + whereabouts(collection, *file)});
    }
    write_columns(out, rows, 4);
    if (has_rules) {
        write_wrapped(out, printable(set.reason), 4);
    }
}

} // namespace

std::string describe_file(Project& project, const ModelFile& file) {
    if (!file.path) {
        constexpr std::array<std::string_view, 4> texts{"", "MISSING", "optional, not there",
                                                        "not in the mod; the game's files were not checked"};
        return std::string(texts[static_cast<std::size_t>(file.status)]);
    }
    try {
        return "found: " + cnc::voxels::describe(cnc::voxels::load_model(project, *file.path, file.hva_path));
    } catch (const Error& error) {
        return fmt::format("DAMAGED: {}", error.what());
    }
}

void write_turrets_text(Project& project, const Survey& survey, Sink& out) {
    std::string_view separator;
    for (const Collection& collection : survey.collections) {
        const bool has_rules = !collection.engine.empty();
        out.print("{}{}: {}, {}\n", separator, printable(collection.source),
                  counted(collection.sets.size(), "set"),
                  has_rules ? "read as " + collection.engine : "grouped by file name");
        for (const TurretSet& set : collection.sets) {
            write_set_text(project, collection, set, out);
        }
        separator = "\n";
    }
    if (!survey.orphans.empty()) {
        out.print("{}Orphans\n", separator);
    }
    for (const Orphan& orphan : survey.orphans) {
        out.print("  {}: {}\n", printable(orphan.path), printable(orphan.reason));
    }
}

void write_set_members(Project& project, const Collection& collection, const TurretSet& set,
                       JsonWriter& json) {
    json.key("id").string(set.id).key("kind").string(set.kind);
    json.key("rules").string_or_null(collection.engine.empty() ? "" : collection.source);
    json.key("anim").string_or_null(set.anim);
    write_file(project, set.body, json.key("body"));
    write_gun(project, set.guns.front(), json);
    json.key("numbered").begin_array();
    for (const Gun& gun : std::span(set.guns).subspan(1)) {
        json.begin_object().key("number").integer(gun.number);
        write_gun(project, gun, json);
        json.end_object();
    }
    json.end_array().key("alternates").begin_array();
    for (const ModelFile& file : set.alternates) {
        write_file(project, file, json);
    }
    json.end_array().key("wall_tower_anims").strings(set.wall_tower_anims).key("reason").string(set.reason);
    json.key("offsets")
        .begin_object(JsonWriter::Layout::line)
        .key("turret")
        .numbers(set.mounting.turret_offset);
    json.key("flh").numbers(set.mounting.flh).key("screen").numbers(set.mounting.screen_offset).end_object();
}

void write_turrets_json(Project& project, const Survey& survey, Sink& out) {
    JsonWriter json(out);
    json.begin_document().key("turrets").begin_array();
    for (const Collection& collection : survey.collections) {
        for (const TurretSet& set : collection.sets) {
            write_set_members(project, collection, set, json.begin_object());
            json.end_object();
        }
    }
    json.end_array().key("orphans").begin_array();
    for (const Orphan& orphan : survey.orphans) {
        json.begin_object(JsonWriter::Layout::line);
        json.key("file").string(orphan.path).key("reason").string(orphan.reason).end_object();
    }
    json.end_array().end_object();
}

} // namespace formats
