#include "games/quake/quake_formats.hpp"

#include "base/io/bytes.hpp"
#include "base/report.hpp"
#include "base/text/utf8.hpp"
#include "codecs/quake/bsp.hpp"
#include "codecs/quake/json.hpp"
#include "games/quake/checks.hpp"
#include "games/quake/dump.hpp"
#include "games/quake/entity_view.hpp"
#include "games/quake/move_types.hpp"
#include "games/quake/references.hpp"
#include "games/quake/trace/trace.hpp"
#include "workspace/folder_layout.hpp"
#include "workspace/transaction.hpp"

#include <algorithm>

namespace formats::quake {
namespace {

constexpr std::array<std::string_view, 4> extensions{"map", "ent", "bsp", "sav"};
constexpr std::array<std::string_view, 4> titles{"Quake map", "Quake entity file", "Quake BSP", "Quake save"};

/// JSON starts with a brace too, but has a colon after its first key.
Match match_entities(std::string_view text, FileType type) {
    Lexer lexer(text, type);
    std::array<Token, 3> tokens;
    for (Token& token : tokens) {
        token = lexer.next().value_or(Token{});
    }
    if (tokens[0].in(text) != "{" || (!tokens[2].is_quoted() && tokens[2].in(text).starts_with(':'))) {
        return Match::no;
    }
    const bool has_pair = tokens[1].is_quoted() && tokens[2].is_quoted();
    return has_pair || tokens[2].in(text) == "(" ? Match::by_content : Match::by_name;
}

/// The extension tells a map from an entity file; without one, the brushes do.
Match recognise_text(const Probe& probe, FileType type) {
    // A file in UTF-16 or with CR alone is still known, so that the reader can say what is wrong.
    std::string text = from_utf16(probe.head).value_or(std::string(probe.head));
    if (text.find('\n') == text.npos) {
        std::ranges::replace(text, '\r', '\n');
    }
    const Match match = match_entities(text, type);
    if (has_word("map ent", probe.extension)) {
        return probe.extension == extensions.at(static_cast<std::size_t>(type)) ? match : Match::no;
    }
    if (match != Match::by_content) {
        return Match::no;
    }
    const bool is_map = text.find(" ) ( ") != text.npos || text.starts_with("// Game:");
    return is_map == (type == FileType::map) ? match : Match::no;
}

Match recognise_bsp(const Probe& probe) {
    const Lump entities = probe.head.size() < bsp_header_size ? Lump{} : load<Lump>(probe.head, 4);
    if (bsp_version(probe.head) && entities.offset >= bsp_header_size &&
        std::uint64_t{entities.offset} + entities.length <= probe.size) {
        return Match::by_content;
    }
    return probe.extension == "bsp" ? Match::by_name : Match::no;
}

Match recognise_save(const Probe& probe) {
    const std::string_view version = probe.head.substr(0, probe.head.find('\n'));
    if (trim(version) != "5" && trim(version) != "6") {
        return Match::no;
    }
    const std::size_t body = probe.head.find("\n{");
    if (body != std::string_view::npos &&
        std::ranges::count(probe.head.substr(0, body), '\n') >= std::ptrdiff_t{light_style_count}) {
        return Match::by_content;
    }
    return probe.extension == "sav" ? Match::by_name : Match::no;
}

template <FileType type> Match recognise(const Probe& probe) {
    if (type == FileType::bsp) {
        return recognise_bsp(probe);
    }
    return type == FileType::save ? recognise_save(probe) : recognise_text(probe, type);
}

template <FileType type> void rewrite(const Job&, const Source& source, Sink& out) {
    const Document document = read_document(source, type);
    out.write(with_body(document, document.body.in(source.bytes)));
}

template <FileType type> void to_json(const Job& job, const Source& source, JsonWriter& json) {
    const Document document = read_document(source, type);
    write_json(document, document.code_page(job.settings.code_page), json);
}

template <FileType type> void from_json(const Job&, const JsonValue& root, Sink& out) {
    out.write(read_json(root, type));
}

void extract_entities(const ConvertJob& job, const Input& input, const std::string& output,
                      Transaction& files) {
    const Document bsp = read_document(job.workspace.read(input.path), FileType::bsp);
    files.write(output, until_nul(bsp.body.in(bsp.source.bytes)));
}

template <FileType type>
void describe_layout(const Job& job, std::span<const Input> inputs, FolderLayout& folder) {
    const bool is_stated = job.settings.engine == original_engine || job.settings.engine == quakespasm_engine;
    add_found_mod(folder, {folder.path, is_stated ? job.settings.engine : std::string(original_engine),
                           is_stated ? "as stated" : "it has Quake's files, and no engine is stated"});
    for (const Input& input : inputs) {
        folder.files.push_back({input.path, type == FileType::save ? "save" : "map",
                                "its format is " + std::string(input.format->title), folder.path});
    }
}

/// Engines tell a model from a level by its content, so mods for later ports do have other things
/// under the name of a BSP. In a folder those are passed over; one that is named gets a refusal.
std::optional<std::string_view> stray_kind(const Job& job, const Input& input) {
    if (input.is_named || file_type(*input.format) != FileType::bsp) {
        return std::nullopt;
    }
    try {
        const RandomAccessPtr file = job.workspace.open(input.path);
        return foreign_bsp_kind(file->read(0, std::min<std::uint64_t>(file->size(), 4), "its start"));
    } catch (const Error&) {
        return std::nullopt; // Reading it as a level reports this.
    }
}

void validate(const Job& job, std::span<const Input> inputs, Report& report) {
    std::vector<Input> levels;
    for (const Input& input : inputs) {
        if (const auto kind = stray_kind(job, input)) {
            report.skipped(input.path, fmt::format("it is {}, not a Quake BSP", *kind));
        } else {
            levels.push_back(input);
        }
    }
    validate_each(job, levels, report, check_entities);
}

std::vector<Input> without_strays(const Job& job, std::span<const Input> inputs) {
    std::vector<Input> levels;
    for (const Input& input : inputs) {
        if (const auto kind = stray_kind(job, input)) {
            job.notices.add(fmt::format("{}: passed over, since it is {}", input.path, *kind));
        } else {
            levels.push_back(input);
        }
    }
    return levels;
}

void trace(const Job& job, std::span<const Input> inputs, const Scenario& scenario, Trace& result) {
    const std::vector<Input> levels = without_strays(job, inputs);
    // With nothing else there, the stray's refusal says what is wrong.
    trace_entities(job, levels.empty() ? inputs : levels, scenario, result);
}

std::vector<std::unique_ptr<RecordView>> records(const Job& job, std::span<const Input> inputs, Scope scope) {
    std::vector<std::unique_ptr<RecordView>> views;
    for (const Input& input : without_strays(job, inputs)) {
        views.push_back(std::make_unique<EntityView>(job, input, scope));
    }
    return views;
}

std::vector<std::shared_ptr<const ReferenceIndex>> references(const Job& job, std::span<const Input> inputs) {
    std::vector<std::shared_ptr<const ReferenceIndex>> indexes;
    for (const Input& input : without_strays(job, inputs)) {
        const auto level = std::make_shared<const Level>(job, input);
        const auto index = std::make_shared<ReferenceIndex>(index_level(*level));
        index->keep(level);
        indexes.push_back(index);
    }
    return indexes;
}

template <FileType type> const Format* format_of() {
    constexpr auto index = static_cast<std::size_t>(type);
    static const Format format{
        .name = format_names[index],
        .title = titles[index],
        .extensions = extensions[index],
        .comment = type == FileType::bsp ? "" : "//",
        .engines = {std::string(original_engine), std::string(quakespasm_engine)},
        .options = {FormatOption::set},
        .recognise = recognise<type>,
        .rewrite = rewrite<type>,
        .to_json = to_json<type>,
        .from_json = from_json<type>,
        .conversions = type == FileType::bsp ? std::vector<Conversion>{{"ent", {}, extract_entities}}
                                             : std::vector<Conversion>{},
        .dump_text = dump_text,
        .dump_json = dump_json,
        .describe_layout = describe_layout<type>,
        .checks = entity_checks(),
        .validate = validate,
        .records = records,
        .references = references,
        .trace = trace,
    };
    return &format;
}

} // namespace

Registry entity_formats() {
    return {format_of<FileType::map>(), format_of<FileType::ent>(), format_of<FileType::bsp>(),
            format_of<FileType::save>()};
}

} // namespace formats::quake
