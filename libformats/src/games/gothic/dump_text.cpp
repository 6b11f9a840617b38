#include "base/text/columns.hpp"
#include "games/gothic/dump.hpp"
#include "games/gothic/summary.hpp"

#include <algorithm>
#include <numeric>

namespace formats::gothic {
namespace {

using zengin::Object;
using Role = RecordObject::Role;

/// Longer lists are cut short, unless `--tree` asks for all.
constexpr std::size_t max_lines = 40;

std::string numbers_text(std::span<const float> numbers) {
    std::vector<std::string> words;
    for (const float number : numbers) {
        words.push_back(format_number(number == 0 ? 0 : number));
    }
    return join(words, " ");
}

std::string position_text(const Vec3& position) {
    return fmt::format("{:.0f},{:.0f},{:.0f}", position[0] + 0.0, position[1] + 0.0, position[2] + 0.0);
}

/// The commonest first.
std::vector<std::pair<std::string, std::uint32_t>>
by_count(const std::map<std::string, std::uint32_t>& counts) {
    std::vector<std::pair<std::string, std::uint32_t>> sorted(counts.begin(), counts.end());
    std::ranges::stable_sort(sorted, std::greater(), [](const auto& entry) { return entry.second; });
    return sorted;
}

std::string_view kind_of_file(const ArchiveRecords& view) {
    const World& world = view.world();
    const Object first = world.archive().root().object(zengin::no_name);
    if (world.object()) {
        return world.archive().header().is_save ? "saved world"
               : world.has_mesh()               ? "compiled world"
                                                : "world without a mesh";
    }
    return first.is_a("zCCSLib") ? "subtitles" : first.is_a("zCMaterial") ? "materials" : "archive";
}

void write_heading(const ArchiveRecords& view, const Summary& summary, Sink& out) {
    const zengin::ParsedArchive& archive = view.world().archive();
    const zengin::Header& header = archive.header();
    const std::string_view game = archive.dialect().game == zengin::Game::gothic1 ? "Gothic I" : "Gothic II";
    out.print("{}: {} {}, {}, code page {}\n", printable(archive.source().path),
              archive.detected_game() ? game : "ZenGin", kind_of_file(view), to_string(header.encoding),
              to_string(archive.code_page()));
    out.print("  {}", counted(archive.document().definitions.size(), "object"));
    if (summary.mesh_size != 0) {
        out.print(" and a mesh of {}", counted(summary.mesh_size, "byte"));
    }
    if (header.date || header.user) {
        out.print(", saved{}{}", header.date ? " " + archive.decoded(*header.date) : "",
                  header.user ? " by " + archive.decoded(*header.user) : "");
    }
    out.put('\n');
}

void write_counts(const std::string& title, const std::map<std::string, std::uint32_t>& counts, Sink& out) {
    std::vector<Row> rows;
    for (const auto& [name, count] : by_count(counts)) {
        rows.push_back({fmt::format("{:>6}", count), name});
    }
    if (!rows.empty()) {
        out.print("\n{}\n", title);
        write_columns(out, rows, 2);
    }
}

class TreeWriter {
public:
    TreeWriter(const World& world, bool is_whole)
        : world_(world), is_whole_(is_whole), children_(world.vobs().size() + 1), sizes_(children_.size()) {
        for (auto vob = static_cast<std::uint32_t>(world.vobs().size()); vob-- > 0;) {
            const std::uint32_t parent = world.vobs()[vob].parent;
            const std::size_t owner = parent == none ? world.vobs().size() : parent;
            children_[owner].push_back(vob);
            sizes_[owner] += sizes_[vob] + 1;
        }
        std::ranges::for_each(children_, std::ranges::reverse);
    }

    void write(Sink& out) {
        out.print("\nVOB tree: {}\n", counted(children_.back().size(), "root"));
        if (is_whole_ || world_.vobs().size() <= max_lines) {
            add_all(children_.back(), 0);
            write_columns(out, rows_, 2);
            return;
        }
        add_largest(none, 0, largest_branches());
        write_columns(out, rows_, 2);
        out.write("  These are the largest branches; --tree shows every VOB.\n");
    }

private:
    Row& add_row(std::uint32_t index, std::size_t depth) {
        const Vob& vob = world_.vobs()[index];
        const zengin::ParsedArchive& archive = world_.archive();
        return rows_.emplace_back(Row{std::string(2 * depth, ' ') + archive.decoded(vob.object.class_name()),
                                      archive.decoded(vob.name), archive.decoded(vob.object.text("visual")),
                                      position_text(vob.position())});
    }

    void add_all(const std::vector<std::uint32_t>& vobs, std::size_t depth) {
        for (const std::uint32_t vob : vobs) {
            add_row(vob, depth);
            add_all(children_[vob], depth + 1);
        }
    }

    /// A parent is larger than its child, so these form a tree themselves.
    [[nodiscard]] std::vector<std::uint32_t> largest_branches() const {
        constexpr std::size_t shown = 12;
        std::vector<std::uint32_t> vobs(world_.vobs().size());
        std::iota(vobs.begin(), vobs.end(), 0U);
        std::ranges::stable_sort(vobs, std::greater(), [&](std::uint32_t vob) { return sizes_[vob]; });
        vobs.resize(std::min(shown, vobs.size()));
        return vobs;
    }

    void add_largest(std::uint32_t parent, std::size_t depth, const std::vector<std::uint32_t>& largest) {
        for (const std::uint32_t vob : largest) {
            if (world_.vobs()[vob].parent == parent) {
                add_row(vob, depth)
                    .push_back(sizes_[vob] == 0 ? "" : counted(sizes_[vob], "VOB") + " below it");
                add_largest(vob, depth + 1, largest);
            }
        }
    }

    const World& world_;
    bool is_whole_;
    std::vector<std::vector<std::uint32_t>> children_; ///< The roots are last.
    std::vector<std::uint32_t> sizes_;
    std::vector<Row> rows_;
};

void add_keyframe_rows(const Object& mover, std::vector<Row>& rows) {
    const std::vector<float> numbers = mover.field("keyframes").value.floats();
    for (std::size_t key = 0; (key + 1) * keyframe_floats <= numbers.size(); ++key) {
        const auto frame = std::span(numbers).subspan(key * keyframe_floats, keyframe_floats);
        rows.push_back({fmt::format("keyframe {}", key),
                        fmt::format("at {}, quaternion {}", numbers_text(frame.first(3)),
                                    numbers_text(frame.subspan(3)))});
    }
}

std::string choice_text(const Object& object, std::string_view key) {
    const std::string_view name = object.choice(key);
    return name.empty() ? fmt::format("{} {}", key, object.integer(key)) : std::string(name);
}

void write_mover(const World& world, std::uint32_t vob, Sink& out) {
    const Object& mover = world.vobs()[vob].object;
    std::vector<std::string> traits{choice_text(mover, "moverBehavior")};
    if (mover.choice("moverBehavior") == "2STATE_OPEN_TIMED") {
        traits.push_back(fmt::format("open for {:g} s", mover.real("stayOpenTimeSec")));
    }
    if (mover.field("keyframes")) {
        traits.insert(traits.end(), {fmt::format("{:g} cm/ms", mover.real("moveSpeed")),
                                     choice_text(mover, "posLerpType"), choice_text(mover, "speedType")});
    } else {
        traits.emplace_back("no keyframes");
    }
    if (const std::string_view target = mover.text("triggerTarget"); !target.empty()) {
        traits.push_back("triggers " + world.archive().decoded(target));
    }
    out.print("  {}: {}\n", printable(world.vob_key(vob)), printable(join(traits, ", ")));
    std::vector<Row> rows;
    add_keyframe_rows(mover, rows);
    write_columns(out, rows, 4);
}

std::string value_text(const ArchiveRecords& view, std::size_t record, const Field& field) {
    const auto* text = field.value.as<std::string>();
    const bool is_opaque =
        text != nullptr && view.field_type(record, field.name)->kind == FieldType::Kind::opaque;
    return is_opaque ? fmt::format("({})", counted(text->size(), "byte")) : to_string(field.value);
}

void write_record(const ArchiveRecords& view, std::size_t index, Sink& out) {
    const Record& record = view.records()[index];
    out.print("\n{} ({}) at {}\n", printable(record.key), printable(record.kinds.front()),
              printable(to_string(record.place)));
    std::vector<Row> rows;
    if (record.parent != no_record) {
        rows.push_back({"(parent)", view.records()[record.parent].key});
    }
    for (const Field& field : view.fields(index)) {
        if (field.name == "keyframes" && view.subjects()[index].role == Role::vob) {
            add_keyframe_rows(view.world().vobs()[index].object, rows);
        } else {
            rows.push_back({field.name, value_text(view, index, field)});
        }
    }
    write_columns(out, rows, 2);
}

/// The first few records that are not part of a world, with the field that says most about each.
void write_others(const ArchiveRecords& view, Sink& out) {
    std::vector<std::size_t> others;
    for (std::size_t i = 0; i < view.records().size(); ++i) {
        if (view.subjects()[i].role == Role::other) {
            others.push_back(i);
        }
    }
    if (others.size() == 1 && view.fields(others[0]).size() <= max_lines) {
        write_record(view, others[0], out);
        return;
    }
    std::vector<Row> rows;
    for (const std::size_t record : std::span(others).first(std::min(others.size(), max_lines / 2))) {
        Row& row = rows.emplace_back(Row{view.records()[record].key});
        const std::vector<Field> fields = view.fields(record);
        const auto telling = std::ranges::find_if(
            fields, [](const Field& field) { return field.name == "text" || field.name == "texture"; });
        row.push_back(telling == fields.end() ? counted(fields.size(), "field") : to_string(telling->value));
    }
    if (!rows.empty()) {
        out.put('\n');
        write_columns(out, rows, 2);
        out.write(others.size() > rows.size() ? "  ...\n" : "");
        out.write("  --id shows a record's fields, and 'modfile query' lists them all.\n");
    }
}

} // namespace

void dump_summary_text(const DumpJob& job, const Input& input, Sink& out) {
    const ArchiveRecords view(read_world(job, input.path), input, Scope::files);
    const World& world = view.world();
    const Summary summary = summarise(world);
    write_heading(view, summary, out);
    if (const auto selected = selected_records(job, view)) {
        for (const std::size_t record : *selected) {
            write_record(view, record, out);
        }
        return;
    }
    write_counts(counted(summary.vob_count, "VOB"), summary.vobs_by_class, out);
    if (!world.vobs().empty()) {
        TreeWriter(world, job.options.tree).write(out);
    }
    if (world.waynet()) {
        out.print("\nWaynet: {}, {}\n", counted(world.waypoints().size(), "waypoint"),
                  counted(world.ways().size(), "way"));
    }
    if (!summary.movers.empty()) {
        out.print("\n{}\n", counted(summary.movers.size(), "mover"));
    }
    for (const std::uint32_t mover : summary.movers) {
        write_mover(world, mover, out);
    }
    write_counts(world.vobs().empty() ? "Records" : "Other records", other_records(view), out);
    if (!world.object()) {
        write_others(view, out);
    }
}

} // namespace formats::gothic
