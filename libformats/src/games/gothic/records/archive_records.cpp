#include "games/gothic/records/archive_records.hpp"

#include "base/parallel.hpp"
#include "games/gothic/records/editor.hpp"
#include "games/gothic/records/fields.hpp"
#include "games/gothic/records/values.hpp"

#include <algorithm>
#include <functional>

namespace formats::gothic {
namespace {

using zengin::Entry;
using zengin::Item;
using zengin::Node;
using zengin::Object;
using Role = RecordObject::Role;

std::vector<std::string> kinds_of(const zengin::Archive& archive, const Object& object) {
    if (object.kind() != zengin::ObjectKind::definition) {
        return {object.number() == 0 ? "entries" : archive.decoded(object.head().name)};
    }
    std::vector<std::string> kinds;
    for (const std::string_view name : split(object.chain(), ':')) {
        kinds.push_back(archive.decoded(name));
    }
    if (object.layout() != nullptr && object.layout()->chain != object.chain()) {
        for (const std::string_view name : split(object.layout()->chain, ':')) {
            if (std::ranges::find(kinds, name) == kinds.end()) {
                kinds.emplace_back(name);
            }
        }
    }
    return kinds;
}

bool is_float_text(const zengin::StoredValue& value) {
    using enum zengin::Type;
    return value.form == zengin::Form::text &&
           (value.type == real || value.type == vec3 || value.type == raw_floats);
}

} // namespace

ArchiveRecords::ArchiveRecords(std::shared_ptr<const World> world, Input input, Scope scope)
    : world_(std::move(world)), input_(std::move(input)), scope_(scope),
      tree_(zengin::make_tree(world_->archive(), nodes_)), is_record_(tree_.node_count()) {
    add_world();
    add_others();
    make_keys_unique(records_);
}

Record& ArchiveRecords::add(const Object& object, Role role, std::uint32_t home) {
    const Node& node = *node_of(object);
    is_record_[node.number] = true;
    subjects_.push_back({role, node.number, home});
    Record& record = records_.emplace_back();
    record.kinds = kinds_of(world_->archive(), object);
    record.place = object.place();
    if (const std::string_view key = zengin::name_key(node); !key.empty() && object.number() != 0) {
        record.id = world_->archive().decoded(node.value(key).bytes);
    }
    if (const std::string_view key = position_key(node); !key.empty()) {
        record.position = node.value(key).vec3();
        record.match_key =
            to_upper(fmt::format("{}\n{}\n{}", record.id, record.kinds.front(), object.text("visual")));
    }
    return record;
}

void ArchiveRecords::add_world() {
    const World& world = *world_;
    records_.reserve(world.vobs().size() + world.waypoints().size() + world.ways().size() + 2);
    for (std::uint32_t i = 0; i < world.vobs().size(); ++i) {
        const Vob& vob = world.vobs()[i];
        Record& record = add(vob.object, Role::vob);
        record.key = world.vob_key(i);
        record.parent = vob.parent == none ? no_record : vob.parent;
    }
    for (std::uint32_t i = 0; i < world.waypoints().size(); ++i) {
        Record& record = add(world.waypoints()[i].object, Role::waypoint);
        record.key = world.waypoint_key(i);
        record.kinds.emplace_back("waypoint");
    }
    for (std::uint32_t i = 0; i < world.ways().size(); ++i) {
        subjects_.push_back({.role = Role::way, .home = i});
        records_.push_back({.key = world.way_key(i),
                            .kinds = {"way"},
                            .place = world.archive().place(world.ways()[i].entry)});
    }
}

void ArchiveRecords::add_other(const Object& object, const Object& home) {
    if (!object || is_record_[node_of(object)->number]) {
        return;
    }
    Record& record = add(object, Role::other, node_of(home)->number);
    record.key = record.id.empty() ? record.kinds.front() : record.id;
    if (object.is_a("zCCSBlock")) {
        record.kinds.emplace_back("subtitle");
    }
}

void ArchiveRecords::add_others() {
    const Object root = world_->archive().root();
    const std::vector<Entry> top_level = root.entries();
    for (const Entry& entry : top_level) {
        const Object object = entry.object.resolved();
        const bool is_world = object && object == world_->object();
        if (!is_world && !object.is_a("zCCSLib")) {
            add_other(object, root);
            continue;
        }
        // Subtitles; a world's mesh, and in a save the NPCs that are not in its VOB tree.
        for (const Entry& inner : object.entries()) {
            if (inner.object.resolved().kind() == zengin::ObjectKind::definition ||
                inner.key == zengin::mesh_section) {
                add_other(inner.object.resolved(), object);
            }
        }
        if (!list_fields(tree_, *node_of(object), is_record_).empty()) {
            add_other(object, root);
        }
    }
    if (!std::ranges::all_of(top_level, &Entry::is_object)) {
        add_other(root, root);
    }
}

std::vector<Field> ArchiveRecords::way_fields(std::size_t record) const {
    const Way& way = world_->ways()[subjects_[record].home];
    const auto name_of = [&](std::uint32_t end) {
        return end == none ? std::string_view{} : world_->waypoints()[end].name;
    };
    const std::string_view from = name_of(way.from);
    const std::string_view to = name_of(way.to);
    const zengin::Archive& archive = world_->archive();
    return {{"from", {archive.decoded(std::min(from, to))}, {}, records_[record].place},
            {"to", {archive.decoded(std::max(from, to))}, {}, records_[record].place}};
}

std::vector<LinkEnd> ArchiveRecords::ends(std::size_t record) const {
    if (subjects_[record].role != Role::way) {
        return {};
    }
    const Way& way = world_->ways()[subjects_[record].home];
    if (way.from == none || way.to == none) {
        return {};
    }
    const bool is_in_order = world_->waypoints()[way.from].name <= world_->waypoints()[way.to].name;
    const std::size_t first = world_->vobs().size();
    return {{is_in_order ? "from" : "to", first + way.from}, {is_in_order ? "to" : "from", first + way.to}};
}

std::vector<Field> ArchiveRecords::fields(std::size_t record) const {
    if (subjects_[record].role == Role::way) {
        return way_fields(record);
    }
    const std::string_view file = world_->archive().source().bytes;
    std::vector<FieldSpot> spots = list_fields(tree_, tree_.nodes()[subjects_[record].node], is_record_);
    std::vector<Field> fields;
    fields.reserve(spots.size());
    for (FieldSpot& spot : spots) {
        const Item& item = tree_.nodes()[spot.node].items[spot.item];
        const std::string_view bytes = item.value.bytes;
        // Bits of a packed VOB, and what it leaves out, lie nowhere in the file.
        const bool is_in_file =
            !std::less()(bytes.data(), file.data()) && !std::less()(file.data() + file.size(), bytes.data());
        fields.push_back(
            {std::move(spot.name), value_of(tree_, item),
             is_float_text(item.value) ? std::string(bytes) : std::string(),
             is_in_file ? world_->archive().place(Entry{
                              item.key, item.value, static_cast<std::uint32_t>(bytes.data() - file.data())})
                        : records_[record].place});
    }
    return fields;
}

std::optional<FieldType> ArchiveRecords::field_type(std::size_t record, std::string_view field) const {
    if (subjects_[record].role == Role::way) {
        return field == "from" || field == "to" ? std::optional(FieldType{}) : std::nullopt;
    }
    const Node& node = tree_.nodes()[subjects_[record].node];
    for (const FieldSpot& spot : list_fields(tree_, node, is_record_)) {
        if (spot.name == field) {
            const Node& owner = tree_.nodes()[spot.node];
            return type_of(tree_, owner, owner.items[spot.item]);
        }
    }
    const zengin::ClassLayout* layout = node.layout;
    if (layout != nullptr && layout->is_vob) {
        if (field == "visual.class" || field == "ai.class") {
            return FieldType{};
        }
        // The same batch of changes may make the visual a decal.
        if (constexpr std::string_view prefix = "visual."; field.starts_with(prefix)) {
            field.remove_prefix(prefix.size());
            layout = tree_.layouts->find("zCDecal");
        }
    }
    const zengin::FieldLayout* known = node.is_opaque() ? nullptr : settable_field(tree_, layout, field);
    if (known == nullptr) {
        return std::nullopt;
    }
    return type_of(tree_, node, {field, {.type = known->type_in(tree_.header.encoding)}, nullptr, known});
}

void ArchiveRecords::apply(const Job& job, std::span<const Change> changes) const {
    job.project.stage(tree_.path, edited_archive(job, *this, changes));
}

std::vector<std::unique_ptr<RecordView>> archive_records(const Job& job, std::span<const Input> inputs,
                                                         Scope scope) {
    std::vector<std::unique_ptr<RecordView>> views(inputs.size());
    parallel_for(inputs.size(), [&](std::size_t i) {
        views[i] = std::make_unique<ArchiveRecords>(read_world(job, inputs[i].path), inputs[i], scope);
    });
    return views;
}

} // namespace formats::gothic
