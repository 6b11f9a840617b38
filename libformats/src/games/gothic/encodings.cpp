#include "games/gothic/encodings.hpp"

#include "base/paths.hpp"
#include "base/report.hpp"
#include "codecs/zengin/reencode.hpp"
#include "codecs/zengin/writer.hpp"
#include "games/gothic/world.hpp"
#include "workspace/transaction.hpp"

namespace formats::gothic {
namespace {

using zengin::Archive;
using zengin::Encoding;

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

} // namespace

Parameter encoding_parameter() {
    return {.name = "encoding",
            .value_name = "NAME",
            .help = "ZenGin: the encoding to write",
            .choices = {"ascii", "binary", "binsafe"}};
}

Conversion change_of_encoding() {
    return {.extensions = archive_extensions, .parameters = {encoding_parameter()}, .run = convert_encoding};
}

} // namespace formats::gothic
