#include "games/quake/dump.hpp"

#include "base/json/writer.hpp"
#include "base/text/columns.hpp"
#include "base/text/text.hpp"
#include "games/quake/brushes.hpp"
#include "games/quake/keys.hpp"
#include "games/quake/level.hpp"

#include <map>

namespace formats::quake {
namespace {

using Counts = std::map<std::string, std::int64_t>;

std::string flavour(const Document& document) {
    switch (document.type) {
    case FileType::map:
        return !document.brushes.empty() && is_valve_220(document.brushes.front().in(document.source.bytes))
                   ? "Valve 220"
                   : "standard";
    case FileType::bsp:
        return fmt::format("version {}", bsp_version(document.source.bytes).value_or(""));
    case FileType::save:
        return fmt::format("version {}", trim(document.header.front()));
    default:
        return "text";
    }
}

Counts count_classes(const Level& level) {
    Counts counts;
    for (std::size_t record = 0; record < level.records().size(); ++record) {
        if (level.slot(record) != no_record) {
            ++counts[level.records()[record].kinds.front()];
        }
    }
    return counts;
}

/// Those that `--id` names, or else the first, which is the world.
std::vector<std::size_t> shown_records(const DumpJob& job, const Level& level) {
    const auto& id = job.options.id;
    return id ? records_with_id(level.records(), *id) : std::vector<std::size_t>{0};
}

std::vector<Row> keys_of(const Level& level, std::size_t record) {
    const Document& document = level.document();
    std::vector<Row> rows;
    for (const Pair* pair : document.effective_pairs(level.entity(record))) {
        rows.push_back({level.text(document.key(*pair)), level.text(document.value(*pair))});
    }
    return rows;
}

void write_entity(const Level& level, std::size_t record, Sink& out) {
    const Record& subject = level.records()[record];
    out.print("\n{} ({})\n", printable(subject.key), printable(to_string(subject.place)));
    std::vector<Row> rows = keys_of(level, record);
    for (Row& row : rows) {
        if (row[0] == "movetype" || row[0] == "solid") {
            row[1] += fmt::format(" ({})", constant_name(row[0], read_number(row[1])));
        }
    }
    write_columns(out, rows, 2);
}

} // namespace

void dump_text(const DumpJob& job, const Input& input, Sink& out) {
    const Level level(job, input);
    const Document& document = level.document();
    out.print("{}: {} ({}), {}", printable(input.path), input.format->title, flavour(document),
              counted(document.entities.size(), "entity", "entities"));
    if (document.type == FileType::map) {
        out.print(", {}", counted(document.brushes.size(), "brush", "brushes"));
    } else if (level.is_save()) {
        const SaveHeader header = save_header(document);
        out.print(", map {} at {} s on skill {}", printable(header.map), printable(header.time),
                  printable(header.skill));
    }
    out.put('\n');
    for (const std::size_t record : shown_records(job, level)) {
        write_entity(level, record, out);
    }
    if (!job.options.id) {
        std::vector<Row> rows;
        for (const auto& [name, count] : count_classes(level)) {
            rows.push_back({name, std::to_string(count)});
        }
        out.write("\nClasses\n");
        write_columns(out, rows, 2);
    }
}

void dump_json(const DumpJob& job, const Input& input, JsonWriter& json) {
    const Level level(job, input);
    const Document& document = level.document();
    json.key("flavour").string(flavour(document));
    json.key("entity_count").integer(std::ssize(document.entities));
    if (document.type == FileType::map) {
        json.key("brush_count").integer(std::ssize(document.brushes));
    } else if (level.is_save()) {
        const SaveHeader header = save_header(document);
        json.key("map").string(level.text(header.map));
        json.key("time").number(read_number(header.time));
        json.key("skill").number(read_number(header.skill));
    }
    json.key("entities_by_class").begin_object();
    for (const auto& [name, count] : count_classes(level)) {
        json.key(name).integer(count);
    }
    json.end_object().key("records").begin_array();
    for (const std::size_t record : shown_records(job, level)) {
        const Record& shown = level.records()[record];
        json.begin_object().key("key").string(shown.key).key("id").string(shown.id).key("kind").string(
            kind_of(shown));
        json.key("fields").begin_object();
        for (const Row& row : keys_of(level, record)) {
            json.key(row[0]).string(row[1]);
        }
        json.end_object().end_object();
    }
    json.end_array();
}

} // namespace formats::quake
