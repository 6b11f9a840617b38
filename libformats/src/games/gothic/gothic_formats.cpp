#include "games/gothic/gothic_formats.hpp"

#include "base/paths.hpp"
#include "base/report.hpp"
#include "codecs/zengin/json.hpp"
#include "codecs/zengin/reencode.hpp"
#include "codecs/zengin/writer.hpp"
#include "games/gothic/world.hpp"
#include "workspace/transaction.hpp"

namespace formats::gothic {
namespace {

using zengin::Archive;
using zengin::Encoding;

constexpr std::string_view archive_extensions = "zen sav bin csl pml opf mat";

/// Many programs use `.sav`, `.bin` and `.mat`, so those count only when they start like an archive.
Match recognise(const Probe& probe) {
    if (zengin::has_archive_magic(probe.head)) {
        return Match::by_content;
    }
    const bool is_cut_short = !probe.head.empty() && zengin::archive_magic.starts_with(probe.head);
    const bool is_meant = has_word(is_cut_short ? archive_extensions : "zen csl", probe.extension);
    return is_meant ? Match::by_name : Match::no;
}

void rewrite(const Job& job, const Source& source, Sink& out) {
    const Archive archive(source, read_options(job));
    zengin::write_archive(zengin::make_tree(archive), out);
}

void to_json(const Job& job, const Source& source, JsonWriter& json) {
    const Archive archive(source, read_options(job));
    zengin::write_json(zengin::make_tree(archive), json);
}

void from_json(const Job& job, const JsonValue& root, Sink& out) {
    zengin::write_archive(zengin::read_json(root, read_options(job).layouts, job.notices), out);
}

Encoding wanted_encoding(const Job& job, const Archive& archive, const std::string& output) {
    if (const auto stated = job.arguments.text("encoding")) {
        return zengin::parse_encoding(*stated).value();
    }
    // The game keeps its subtitles twice, and the names say in which encoding.
    const bool is_subtitles = archive.root().object(zengin::no_name).is_a("zCCSLib");
    const std::string change = extension_of(archive.source().path) + " to " + extension_of(output);
    if (is_subtitles && (change == "csl to bin" || change == "bin to csl")) {
        return change == "csl to bin" ? Encoding::bin_safe : Encoding::ascii;
    }
    return archive.header().encoding;
}

void convert_encoding(const Job& job, const Input& input, const std::string& output, Transaction& files) {
    const Archive archive(job.workspace.read(input.path), read_options(job));
    zengin::Tree tree = zengin::make_tree(archive);
    const auto losses = zengin::reencode(tree, wanted_encoding(job, archive, output));
    files.write(output, [&](Sink& out) { zengin::write_archive(tree, out); });
    for (const std::string& loss : losses) {
        job.notices.add(fmt::format("{}: {}", input.path, loss));
    }
}

void check_file(const Job& job, const Input& input, Report& /*report*/) {
    read_world(job, input.path);
}

void validate(const Job& job, std::span<const Input> inputs, Report& report) {
    read_options(job); // A fault in a user's table is not a finding about each file.
    validate_each(job, inputs, report, check_file);
}

const Format& zengin_format() {
    static const Format format{
        .name = "zengin",
        .title = "ZenGin archive",
        .extensions = archive_extensions,
        .engines = {zengin::game_names.begin(), zengin::game_names.end()},
        .recognise = recognise,
        .rewrite = rewrite,
        .to_json = to_json,
        .from_json = from_json,
        .conversions = {{.extensions = archive_extensions,
                         .parameters = {{.name = "encoding",
                                         .value_name = "NAME",
                                         .help = "ZenGin: the encoding to write",
                                         .choices = {"ascii", "binary", "binsafe"}}},
                         .run = convert_encoding}},
        .validate = validate,
    };
    return format;
}

} // namespace

Registry archive_formats() {
    return {&zengin_format()};
}

} // namespace formats::gothic
