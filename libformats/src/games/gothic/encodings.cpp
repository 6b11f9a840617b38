#include "games/gothic/encodings.hpp"

#include "base/io/paths.hpp"
#include "base/report.hpp"
#include "codecs/zengin/tree/reencode.hpp"
#include "codecs/zengin/tree/writer.hpp"
#include "games/gothic/world.hpp"
#include "workspace/transaction.hpp"

namespace formats::gothic {
namespace {

using zengin::Encoding;
using zengin::ParsedArchive;

/// The game keeps its subtitles twice, and the names say in which encoding.
enum class Output : std::uint8_t { bin, csl, other };

Encoding wanted_encoding(const ConvertJob& job, const ParsedArchive& archive, Output output) {
    if (const auto stated = stated_encoding(job.options)) {
        return *stated;
    }
    const bool is_subtitles = archive.root().object(zengin::no_name).is_a("zCCSLib");
    const bool is_copy = extension_of(archive.source().path) == (output == Output::bin ? "bin" : "csl");
    if (is_subtitles && output != Output::other && !is_copy) {
        return output == Output::bin ? Encoding::bin_safe : Encoding::ascii;
    }
    return archive.header().encoding;
}

template <Output kind>
void convert_encoding(const ConvertJob& job, const Input& input, const std::string& output,
                      Transaction& files) {
    const ParsedArchive archive(job.workspace.read(input.path), read_options(job));
    zengin::Tree tree = zengin::make_tree(archive);
    const auto losses = zengin::reencode(tree, wanted_encoding(job, archive, kind));
    files.write(output, [&](Sink& out) { zengin::write_archive(tree, out); });
    for (const std::string& loss : losses) {
        job.notices.add(fmt::format("{}: {}", input.path, loss));
    }
}

} // namespace

std::optional<Encoding> stated_encoding(const ConvertOptions& options) {
    constexpr std::array encodings{Encoding::ascii, Encoding::binary, Encoding::bin_safe};
    if (!options.encoding) {
        return std::nullopt;
    }
    return encodings.at(static_cast<std::size_t>(*options.encoding));
}

std::vector<Conversion> changes_of_encoding() {
    // The first that has the output's extension is taken.
    return {{"bin", {FormatOption::encoding}, convert_encoding<Output::bin>},
            {"csl", {FormatOption::encoding}, convert_encoding<Output::csl>},
            {archive_extensions, {FormatOption::encoding}, convert_encoding<Output::other>}};
}

} // namespace formats::gothic
