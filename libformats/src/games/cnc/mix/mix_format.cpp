#include "games/cnc/mix/mix_format.hpp"

#include "base/json/writer.hpp"
#include "base/text/text.hpp"
#include "codecs/archive/members.hpp"
#include "codecs/archive/mix_pack.hpp"
#include "games/cnc/mix/mix_archive.hpp"
#include "games/cnc/mix/mix_checks.hpp"

namespace formats::cnc {
namespace {

constexpr std::string_view extensions = "mix mmx yro";

/// A MIX has no signature. "CLASS" is what installers put in place of the archives that they leave out.
Match recognise(const Probe& probe) {
    return has_word(extensions, probe.extension) && trim(probe.head) != "CLASS" ? Match::by_name : Match::no;
}

std::shared_ptr<const Container> open_container(Workspace& workspace, const RandomAccessPtr& file) {
    return std::make_shared<MixArchive>(workspace, file);
}

std::shared_ptr<const MixArchive> open_input(const Job& job, const Input& input) {
    return std::static_pointer_cast<const MixArchive>(job.workspace.container(input.path));
}

void dump_text(const DumpJob& job, const Input& input, Sink& out) {
    const auto mix = open_input(job, input);
    const archive::MixIndex& index = mix->index();
    out.print("{}: MIX archive, {}{}{}{}\n", printable(input.path), counted(index.entries.size(), "member"),
              index.flags ? "" : ", old header",
              index.has(archive::mix_is_encrypted) ? ", encrypted index" : "",
              index.has(archive::mix_has_checksum) ? ", checksum" : "");
    archive::write_member_table(mix->members(), archive::selected_members(*mix, job.options.id, input.path),
                                out);
}

void dump_json(const DumpJob& job, const Input& input, JsonWriter& json) {
    const auto mix = open_input(job, input);
    const archive::MixIndex& index = mix->index();
    json.key("flags");
    if (index.flags) {
        json.integer(*index.flags);
    } else {
        json.null();
    }
    json.key("encrypted").boolean(index.has(archive::mix_is_encrypted));
    json.key("checksum").boolean(index.has(archive::mix_has_checksum));
    json.key("body_offset").integer(static_cast<std::int64_t>(index.body_offset));
    json.key("body_size").integer(index.body_size);
    json.key("entries").begin_array();
    for (const std::size_t entry : archive::selected_members(*mix, job.options.id, input.path)) {
        json.begin_object(JsonWriter::Layout::line);
        archive::write_member_json(mix->members()[entry], json);
        json.key("id").string(fmt::format("{:08x}", index.entries[entry].id));
        json.key("offset").integer(index.entries[entry].offset);
        json.end_object();
    }
    json.end_array();
}

void validate(const Job& job, std::span<const Input> inputs, Report& report) {
    validate_each(job, inputs, report, [](const Job& each_job, const Input& input, Report& each_report) {
        check_mix(*open_input(each_job, input), each_job.settings, each_report);
    });
}

void pack(const PackJob& job, std::span<const PackItem> items, Sink& out) {
    archive::MixPackOptions options{.checksum = job.options.checksum};
    if (const auto hash = job.options.hash) {
        options.hash = hash == PackOptions::Hash::classic ? archive::MixHash::classic : archive::MixHash::crc;
    }
    archive::pack_mix(items, options, out);
}

} // namespace

const Format& mix_format() {
    static const Format format{
        .name = "mix",
        .title = "MIX archive",
        .extensions = extensions,
        .options = {FormatOption::checksum, FormatOption::hash},
        .recognise = recognise,
        .dump_text = dump_text,
        .dump_json = dump_json,
        .checks = mix_checks(),
        .validate = validate,
        .open_container = open_container,
        .pack = pack,
    };
    return format;
}

} // namespace formats::cnc
