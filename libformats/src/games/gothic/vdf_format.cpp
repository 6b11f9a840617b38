#include "games/gothic/vdf_format.hpp"

#include "base/io/paths.hpp"
#include "base/json/writer.hpp"
#include "base/report.hpp"
#include "base/text/text.hpp"
#include "codecs/archive/dos_time.hpp"
#include "codecs/archive/members.hpp"
#include "codecs/archive/vdf_pack.hpp"
#include "workspace/check_groups.hpp"

#include <array>
#include <map>
#include <unordered_map>

namespace formats::gothic {
namespace {

using archive::VdfArchive;
namespace layout = archive::vdf_layout;

constexpr Check duplicate_member_name{
    .name = "duplicate-member-name",
    .severity = Severity::warning,
    .summary = "Two members of a VDF volume have one file name, in different folders.",
    .why = "The game asks for a file by its bare name, so it only ever sees one of the two. The examples "
           "list a volume's members.",
    .wrong = "--- MyMod.mod\nNEW/WALL.TGA\nOLD/WALL.TGA\n",
    .right = "--- MyMod.mod\nNEW/WALL.TGA\nOLD/WALL_OLD.TGA\n",
};

/// A message for each member or item whose bare name an earlier one in another folder has, by index.
std::map<std::size_t, std::string> repeated_names(const auto& members) {
    std::unordered_map<std::string_view, std::string_view, AnyCase, AnyCase> firsts;
    std::map<std::size_t, std::string> messages;
    for (std::size_t index = 0; index < members.size(); ++index) {
        const std::string& name = members[index].name;
        const std::string_view first = firsts.emplace(file_name(name), name).first->second;
        if (!equal_any_case(first, name)) {
            messages[index] = fmt::format("{} and {} have one file name, so the game sees only one of them",
                                          in_quotes(first), in_quotes(name));
        }
    }
    return messages;
}

/// Steam's text files are `.vdf` too, and `.mod` is many things; the comment's filler tells a damaged volume.
Match recognise(const Probe& probe) {
    if (probe.head.size() > layout::comment_size &&
        probe.head.substr(layout::comment_size).starts_with(layout::signature)) {
        return Match::by_content;
    }
    const std::string_view comment = probe.head.substr(0, layout::comment_size);
    const bool has_filler = comment.find(std::string(4, layout::comment_filler)) != std::string_view::npos;
    if (probe.extension == "vdf") {
        const bool is_steam_text = trim(comment).starts_with('"') || trim(comment).starts_with("//");
        return has_filler || !is_steam_text ? Match::by_name : Match::no;
    }
    return probe.extension == "mod" && has_filler ? Match::by_name : Match::no;
}

std::shared_ptr<const Container> open_container(Workspace& /*workspace*/, const RandomAccessPtr& file) {
    return std::make_shared<VdfArchive>(file);
}

std::shared_ptr<const VdfArchive> open_input(const Job& job, const Input& input) {
    return std::static_pointer_cast<const VdfArchive>(job.workspace.container(input.path));
}

void dump_text(const DumpJob& job, const Input& input, Sink& out) {
    const auto vdf = open_input(job, input);
    const archive::VdfHeader& header = vdf->header();
    out.print("{}: VDF volume{}, {} in {}, dated {}\n", printable(input.path),
              header.is_compressed ? " (compressed)" : "", counted(vdf->members().size(), "file"),
              counted(vdf->folder_count(), "folder"), archive::format_dos_time(header.timestamp));
    for (const std::string_view line : split_words(header.comment, "\r\n")) {
        out.print("  {}\n", printable(line));
    }
    archive::write_member_table(vdf->members(), archive::selected_members(*vdf, job.options.id, input.path),
                                out);
}

void dump_json(const DumpJob& job, const Input& input, JsonWriter& json) {
    const auto vdf = open_input(job, input);
    json.key("comment").string(vdf->header().comment);
    json.key("timestamp").string(archive::format_dos_time(vdf->header().timestamp));
    json.key("compressed").boolean(vdf->header().is_compressed);
    json.key("folder_count").integer(static_cast<std::int64_t>(vdf->folder_count()));
    json.key("entries").begin_array();
    for (const std::size_t index : archive::selected_members(*vdf, job.options.id, input.path)) {
        json.begin_object(JsonWriter::Layout::line);
        archive::write_member_json(vdf->members()[index], json);
        json.end_object();
    }
    json.end_array();
}

struct CheckedVolume {
    std::shared_ptr<const VdfArchive> vdf;
    Report& report;
};

void check_unpacking(const CheckedVolume& volume) {
    std::vector<Member> members = volume.vdf->members();
    for (std::size_t index = 0; index < members.size(); ++index) {
        members[index].damage = volume.vdf->unpacking_damage(index);
    }
    archive::report_damage(
        members, [&](std::size_t index) { return volume.vdf->entry_place(index); }, volume.report);
}

void check_member_names(const CheckedVolume& volume) {
    for (auto& [index, message] : repeated_names(volume.vdf->members())) {
        volume.report.add(duplicate_member_name, {.place = volume.vdf->entry_place(index),
                                                  .message = std::move(message),
                                                  .help = "rename one of them, or leave it out"});
    }
}

const CheckGroup<const CheckedVolume> unpacking_checks{{&archive::damaged_member}, check_unpacking};
const CheckGroup<const CheckedVolume> member_name_checks{{&duplicate_member_name}, check_member_names};
constexpr std::array volume_groups{&unpacking_checks, &member_name_checks};

void check_volume(const Job& job, const Input& input, Report& report) {
    const CheckedVolume volume{open_input(job, input), report};
    run_check_groups(volume_groups, volume, job.settings);
}

void validate(const Job& job, std::span<const Input> inputs, Report& report) {
    validate_each(job, inputs, report, check_volume);
}

std::uint32_t timestamp_from(const std::optional<std::string>& stated) {
    if (!stated) {
        const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
        return archive::to_dos_time(now).value_or(0);
    }
    const auto timestamp = archive::parse_dos_time(*stated);
    if (!timestamp) {
        throw Error("--timestamp: expected a time from 1980 to 2107, such as 2024-01-31 or "
                    "2024-01-31T18:30:00, found " +
                    in_quotes(*stated));
    }
    return *timestamp;
}

void pack(const PackJob& job, std::span<const PackItem> items, Sink& out) {
    const archive::VdfHeader header{.comment = job.options.comment.value_or(""),
                                    .timestamp = timestamp_from(job.options.timestamp),
                                    .is_compressed = job.options.compress};
    archive::pack_vdf(items, header, out);
    for (const auto& [index, message] : repeated_names(items)) {
        job.notices.add("warning: " + message);
    }
}

} // namespace

const Format& vdf_format() {
    static const Format format{
        .name = "vdf",
        .title = "VDF volume",
        .extensions = "vdf mod",
        .options = {FormatOption::comment, FormatOption::timestamp, FormatOption::compress},
        .recognise = recognise,
        .dump_text = dump_text,
        .dump_json = dump_json,
        .checks = checks_of(volume_groups),
        .validate = validate,
        .open_container = open_container,
        .pack = pack,
    };
    return format;
}

} // namespace formats::gothic
