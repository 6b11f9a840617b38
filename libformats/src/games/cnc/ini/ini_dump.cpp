#include "games/cnc/ini/ini_dump.hpp"

#include "base/io/paths.hpp"
#include "base/json/writer.hpp"
#include "base/text/columns.hpp"
#include "base/text/utf8.hpp"
#include "games/cnc/layout/mod_layout.hpp"
#include "games/cnc/records/fields.hpp"
#include "games/cnc/records/mod_records.hpp"
#include "games/cnc/records/section_records.hpp"

#include <algorithm>

namespace formats::cnc {
namespace {

constexpr std::size_t ids_in_summary = 6;

struct Summary {
    IniFilePtr file;
    std::string_view role;
    LoadedMod loaded; // with the file on top, if it is an overlay

    [[nodiscard]] bool is_part_of_mod() const { return role != "other"; }
};

bool holds(const Database* database, const IniFilePtr& file) {
    return database != nullptr && std::count(database->files.begin(), database->files.end(), file) > 0;
}

std::string_view role_in(const Mod& mod, const IniFilePtr& file) {
    for (const auto& layer : mod.layers()) {
        if (layer->rules->files.front() == file) {
            return layer == mod.layers().front() ? "rules" : "expansion";
        }
        if (holds(layer->rules.get(), file)) {
            return "include";
        }
    }
    return holds(mod.art(), file) ? "art" : "";
}

Summary summarise(const Job& job, const Input& input) {
    IniFiles store(job);
    const IniFilePtr file = store.open(input.path);
    const ModLayout layout = find_mods(store, {&input, 1});
    if (!layout.unreadable.empty()) {
        throw Error(layout.unreadable.front());
    }
    for (const ModFiles& files : layout.mods) {
        LoadedMod loaded = load_mod(store, files);
        if (!files.overlays.empty()) {
            loaded.mod = with_overlay(store, loaded.mod, file);
            return {file, "overlay", std::move(loaded)};
        }
        if (const std::string_view role = role_in(loaded.mod, file); !role.empty()) {
            return {file, files.lacks_base ? "overlay" : role, std::move(loaded)};
        }
    }
    return {file, "other", load_mod(store, on_its_own(file))};
}

std::string encoding_name(const IniFile& file) {
    return std::string(file.document().storage() == ini::Storage::bytes ? to_string(file.code_page())
                                                                        : "utf-16");
}

std::vector<std::string> paths_of(const Database& database) {
    std::vector<std::string> paths;
    for (const IniFilePtr& file : database.files) {
        paths.push_back(file->path());
    }
    return paths;
}

std::string file_names(const Database& database) {
    std::vector<std::string> names;
    for (const IniFilePtr& file : database.files) {
        names.emplace_back(file_name(file->path()));
    }
    return join(names, " + ");
}

struct KindIds {
    std::string_view kind;
    std::vector<std::string> ids;
};

std::vector<KindIds> ids_by_kind(const Mod& mod) {
    std::vector<KindIds> kinds;
    for (std::size_t number = 0; number < kind_count; ++number) {
        KindIds entry{kind_name(static_cast<Kind>(number)), {}};
        for (const Type* type : mod.types(static_cast<Kind>(number))) {
            entry.ids.push_back(type->origin->file->unicode(type->id));
        }
        if (!entry.ids.empty()) {
            kinds.push_back(std::move(entry));
        }
    }
    return kinds;
}

std::vector<std::string> section_names(const IniFile& file) {
    std::vector<std::string> names;
    for (const ini::Block& block : file.document().blocks()) {
        names.push_back(file.unicode(file.document().text(block.name)));
    }
    return names;
}

// The sections of an art file are named by image, and those of other files are no types at all.
std::unique_ptr<IniRecords> view_of(const Job& job, const Summary& summary) {
    if (summary.role == "art" || !summary.is_part_of_mod()) {
        return std::make_unique<SectionRecords>(ModContext(summary.loaded.mod), summary.file);
    }
    return std::make_unique<ModRecords>(job, summary.loaded.mod);
}

std::string first_few(std::vector<std::string> names) {
    if (names.size() > ids_in_summary) {
        names.resize(ids_in_summary);
        names.emplace_back("...");
    }
    return join(names, " ");
}

std::string short_place(const Place& place) {
    return fmt::format("{}:{}", file_name(place.file), place.line);
}

void write_summary(const Summary& summary, Sink& out) {
    const Mod& mod = summary.loaded.mod;
    const ini::Document& document = summary.file->document();
    out.print("{}: Westwood INI ({}), {}, {}, {}\n", printable(summary.file->path()), summary.role,
              counted(document.blocks().size(), "section"), counted(document.entries().size(), "key"),
              is_ascii(document.source().bytes) && document.storage() == ini::Storage::bytes
                  ? "ASCII"
                  : "encoding " + encoding_name(*summary.file));
    if (!summary.is_part_of_mod()) {
        write_columns(out, {{"sections", first_few(section_names(*summary.file))}}, 2);
        return;
    }
    std::vector<Row> rows{
        {"engine", fmt::format("{} ({})", engine_title(mod.engine()), summary.loaded.engine_reason)}};
    for (const auto& layer : mod.layers()) {
        rows.push_back({layer == mod.layers().front() ? "rules" : "then", file_names(*layer->rules)});
    }
    rows.push_back({"art", mod.art() != nullptr ? file_names(*mod.art()) : "none found"});
    write_columns(out, rows, 2);

    rows.clear();
    for (KindIds& entry : ids_by_kind(mod)) {
        rows.push_back(
            {std::string(entry.kind), std::to_string(entry.ids.size()), first_few(std::move(entry.ids))});
    }
    out.write("\nTypes (--id NAME shows the values of one)\n");
    write_columns(out, rows, 2);
}

Row field_row(const IniField& ini_field) {
    const Field& field = ini_field.field;
    std::string source = short_place(field.place);
    if (ini_field.line != nullptr && ini_field.line->is_inherited) {
        source += fmt::format(", from [{}]", ini_field.line->file->unicode(ini_field.line->section_name()));
    }
    const bool is_special = ini_field.line == nullptr;
    // The value comes last, since one long list would push every other column out of sight.
    return {field.name, is_special ? "" : type_in_words(ini_field.key), source, to_string(field.value)};
}

void write_record(const IniRecords& view, std::size_t number, Sink& out) {
    const Record& record = view.records()[number];
    out.print("[{}] {}, {}\n", printable(record.id), record.kinds.front(),
              printable(short_place(record.place)));
    std::vector<Row> rows;
    std::size_t defaults = 0;
    for (const IniField& field : view.ini_fields(number)) {
        if (field.field.place.line == 0) {
            ++defaults;
        } else {
            rows.push_back(field_row(field));
        }
    }
    write_columns(out, rows, 2);
    if (defaults > 0) {
        out.print("  and {} at the default, which --format json lists\n", counted(defaults, "key"));
    }
}

void write_record(const IniRecords& view, std::size_t number, JsonWriter& json) {
    const Record& record = view.records()[number];
    json.begin_object().key("key").string(record.key).key("id").string(record.id);
    json.key("kind").string(record.kinds.front()).key("fields").begin_object();
    for (const IniField& ini_field : view.ini_fields(number)) {
        const Field& field = ini_field.field;
        json.key(field.name).begin_object(JsonWriter::Layout::line).key("value").value(field.value);
        if (ini_field.key != nullptr) {
            json.key("type").string(type_in_words(ini_field.key));
        }
        if (!field.spelling.empty()) {
            json.key("text").string(field.spelling);
        }
        if (field.place.line > 0) {
            json.key("file").string(field.place.file).key("line").integer(field.place.line);
        }
        json.end_object();
    }
    json.end_object().end_object();
}

} // namespace

void dump_ini_text(const DumpJob& job, const Input& input, Sink& out) {
    const Summary summary = summarise(job, input);
    if (!job.options.id) {
        write_summary(summary, out);
        return;
    }
    const auto view = view_of(job, summary);
    std::string_view gap;
    for (const std::size_t record : records_with_id(view->records(), *job.options.id)) {
        out.write(gap);
        write_record(*view, record, out);
        gap = "\n";
    }
}

void dump_ini_json(const DumpJob& job, const Input& input, JsonWriter& json) {
    const Summary summary = summarise(job, input);
    const Mod& mod = summary.loaded.mod;
    json.key("role").string(summary.role).key("codepage").string(encoding_name(*summary.file));
    json.key("section_count").integer(std::ssize(summary.file->document().blocks()));
    json.key("key_count").integer(std::ssize(summary.file->document().entries()));
    if (summary.is_part_of_mod()) {
        json.key("engine").string(engine_name(mod.engine())).key("layers").begin_array();
        for (const auto& layer : mod.layers()) {
            json.strings(paths_of(*layer->rules));
        }
        json.end_array().key("art").strings(mod.art() != nullptr ? paths_of(*mod.art())
                                                                 : std::vector<std::string>{});
    }
    if (job.options.id) {
        const auto view = view_of(job, summary);
        json.key("records").begin_array();
        for (const std::size_t record : records_with_id(view->records(), *job.options.id)) {
            write_record(*view, record, json);
        }
        json.end_array();
        return;
    }
    json.key("sections").strings(section_names(*summary.file)).key("types").begin_object();
    for (const KindIds& entry : ids_by_kind(mod)) {
        json.key(entry.kind).strings(entry.ids);
    }
    json.end_object();
}

} // namespace formats::cnc
