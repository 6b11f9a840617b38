#include "output/turrets.hpp"
#include "base/io/paths.hpp"
#include "base/json/writer.hpp"
#include "base/text/columns.hpp"
#include "base/text/text.hpp"
#include "verbs/turrets/listing.hpp"

namespace modfile {

using namespace formats;

namespace {

using namespace cnc::turrets;

/// Several folders and archives may have the name, so the one that wins is worth a word.
std::string whereabouts(const Collection& collection, const ModelFile& file) {
    const bool is_elsewhere =
        file.path && !collection.engine.empty() && folder_of(*file.path) != folder_of(collection.source);
    return is_elsewhere ? fmt::format(", in {}", folder_of(*file.path)) : "";
}

void write_set_text(Workspace& workspace, const Collection& collection, const TurretSet& set, Sink& out) {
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
            {role, file->name + ".VXL", describe_file(workspace, *file) + whereabouts(collection, *file)});
    }
    write_columns(out, rows, 4);
    if (has_rules) {
        write_wrapped(out, printable(set.reason), 4);
    }
}

} // namespace

void write_turrets_text(Workspace& workspace, const Survey& survey, Sink& out) {
    std::string_view separator;
    for (const Collection& collection : survey.collections) {
        const bool has_rules = !collection.engine.empty();
        out.print("{}{}: {}, {}\n", separator, printable(collection.source),
                  counted(collection.sets.size(), "set"),
                  has_rules ? "read as " + collection.engine : "grouped by file name");
        for (const TurretSet& set : collection.sets) {
            write_set_text(workspace, collection, set, out);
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

void write_turrets_json(Workspace& workspace, const Survey& survey, Sink& out) {
    JsonWriter json(out);
    json.begin_document().key("turrets").begin_array();
    for (const Collection& collection : survey.collections) {
        for (const TurretSet& set : collection.sets) {
            write_set_members(workspace, collection, set, json.begin_object());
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

} // namespace modfile
