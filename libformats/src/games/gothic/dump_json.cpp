#include "base/json/writer.hpp"
#include "games/gothic/dump.hpp"
#include "games/gothic/summary.hpp"

#include <algorithm>

namespace formats::gothic {
namespace {

template <class Counts> void write_counts(const Counts& counts, JsonWriter& json) {
    json.begin_object();
    for (const auto& [name, count] : counts) {
        json.key(name).integer(count);
    }
    json.end_object();
}

void write_header(const zengin::ParsedArchive& archive, JsonWriter& json) {
    const zengin::Header& header = archive.header();
    json.key("encoding").string(to_string(header.encoding));
    json.key("game").string_or_null(archive.detected_game() ? to_string(archive.dialect().game) : "");
    json.key("codepage").string(to_string(archive.code_page())).key("save_game").boolean(header.is_save);
    json.key("date").string_or_null(archive.decoded(header.date.value_or("")));
    json.key("user").string_or_null(archive.decoded(header.user.value_or("")));
    json.key("header_objects").integer(archive.document().stated_count);
    json.key("defined_objects").integer(static_cast<std::int64_t>(archive.document().definitions.size()));
}

void write_fields(const ArchiveRecords& view, std::size_t record, JsonWriter& json) {
    json.key("fields").begin_object();
    for (const Field& field : view.fields(record)) {
        const bool is_opaque = field.name.ends_with(zengin::opaque_key) &&
                               view.field_type(record, field.name)->kind == FieldType::Kind::opaque;
        if (!is_opaque) {
            json.key(field.name).value(field.value);
        }
    }
    json.end_object();
}

void write_mover(const ArchiveRecords& view, std::uint32_t vob, JsonWriter& json) {
    const Record& record = view.records()[vob];
    json.begin_object()
        .key("name")
        .string(record.id)
        .key("key")
        .string(record.key)
        .key("keyframes")
        .begin_array();
    const std::vector<float> numbers = view.world().vobs()[vob].object.field("keyframes").value.floats();
    for (std::size_t first = 0; first + keyframe_floats <= numbers.size(); first += keyframe_floats) {
        json.numbers(std::span(numbers).subspan(first, keyframe_floats));
    }
    json.end_array();
    write_fields(view, vob, json);
    json.end_object();
}

void write_record(const ArchiveRecords& view, std::size_t index, JsonWriter& json) {
    const Record& record = view.records()[index];
    json.begin_object()
        .key("key")
        .string(record.key)
        .key("id")
        .string(record.id)
        .key("kind")
        .string(record.kinds.front());
    json.key("parent").string_or_null(record.parent == no_record ? "" : view.records()[record.parent].key);
    for (const auto& [name, value] : view.structured(index)) {
        json.key(name).value(value);
    }
    write_fields(view, index, json);
    json.end_object();
}

} // namespace

void dump_summary_json(const DumpJob& job, const Input& input, JsonWriter& json) {
    const ArchiveRecords view(read_world(job, input.path), input, Scope::files);
    const World& world = view.world();
    const Summary summary = summarise(world);
    const auto selected = selected_records(job, view);
    write_header(world.archive(), json);
    json.key("mesh_and_bsp_bytes").integer(static_cast<std::int64_t>(summary.mesh_size));
    json.key("vob_count").integer(summary.vob_count).key("tree_references").integer(summary.tree_references);
    write_counts(summary.vobs_by_class, json.key("vobs_by_class"));
    json.key("waypoints").integer(static_cast<std::int64_t>(world.waypoints().size()));
    json.key("ways").integer(static_cast<std::int64_t>(world.ways().size()));
    write_counts(other_records(view), json.key("other_records"));
    json.key("movers").begin_array();
    for (const std::uint32_t mover : summary.movers) {
        if (!selected || std::ranges::binary_search(*selected, std::size_t{mover})) {
            write_mover(view, mover, json);
        }
    }
    json.end_array();
    if (selected) {
        json.key("records").begin_array();
        for (const std::size_t record : *selected) {
            write_record(view, record, json);
        }
        json.end_array();
    }
}

} // namespace formats::gothic
