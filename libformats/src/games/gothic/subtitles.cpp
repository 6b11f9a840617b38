#include "games/gothic/subtitles.hpp"

#include "base/io/paths.hpp"
#include "base/report.hpp"
#include "base/text/csv.hpp"
#include "base/text/text.hpp"
#include "base/text/utf8.hpp"
#include "codecs/zengin/read/limits.hpp"
#include "codecs/zengin/tree/arrange.hpp"
#include "codecs/zengin/tree/writer.hpp"
#include "games/gothic/encodings.hpp"
#include "games/gothic/world.hpp"
#include "workspace/transaction.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace formats::gothic {
namespace {

using zengin::Encoding;
using zengin::Item;
using zengin::no_name;
using zengin::Node;
using zengin::Object;

enum Column : std::uint8_t { id_column, text_column, sound_column, archive_column };
constexpr std::array<std::string_view, 4> headings{"id", "text", "sound", "archive"};
/// With so many headings a table is surely ours. With one fewer it is if the user asks to convert it.
constexpr std::ptrdiff_t sure_headings = 3;
/// Between the settings in the one `archive` cell.
constexpr std::string_view setting_separator = " | ";

std::string archive_cell(const zengin::ParsedArchive& archive) {
    std::vector<std::string> settings{fmt::format("codepage {}", to_string(archive.code_page()))};
    if (const auto& date = archive.header().date) {
        settings.push_back("date " + archive.decoded(*date));
    }
    if (const auto& user = archive.header().user) {
        settings.push_back("user " + archive.decoded(*user));
    }
    return join(settings, setting_separator);
}

void write_csv(const Job& job, const zengin::ParsedArchive& archive, const Object& library, Sink& out) {
    out.write(utf8_bom); // Without it, Excel takes the file to be in the local code page.
    write_csv_row(out, {headings.begin(), headings.end()});
    std::string settings = archive_cell(archive);
    std::uint64_t unusual = 0;
    for (const zengin::Entry& entry : library.entries()) {
        if (!entry.is_object()) {
            continue;
        }
        const Object block = entry.object.resolved();
        const Object message = block.object(no_name).object(no_name);
        if (!message.is_a("oCMsgConversation") || block.integer("numOfBlocks") != 1) {
            throw Error(entry.object.place(),
                        "expected a zCCSBlock with one line of dialogue; convert this file to JSON instead");
        }
        unusual += message.integer("subType") != 0 || block.real("subBlock0") != 0 ? 1 : 0;
        write_csv_row(out, {archive.decoded(block.text("blockName")), archive.decoded(message.text("text")),
                            archive.decoded(message.text("name")), std::exchange(settings, {})});
    }
    if (unusual != 0) {
        job.notices.add(fmt::format("{}: the CSV has no place for the 'subType' or 'subBlock0' of {}",
                                    archive.source().path, counted(unusual, "subtitle")));
    }
    const auto is_stray = [](const zengin::ReadFault& fault) {
        return fault.kind == zengin::ReadFault::Kind::stray_line;
    };
    if (const auto strays = std::ranges::count_if(archive.document().read_faults, is_stray); strays != 0) {
        job.notices.add(fmt::format("{}: the CSV has no place for {}; 'modfile validate' shows where",
                                    archive.source().path,
                                    counted(static_cast<std::uint64_t>(strays), "stray line")));
    }
}

void convert_to_csv(const ConvertJob& job, const Input& input, const std::string& output,
                    Transaction& files) {
    const zengin::ParsedArchive archive(job.workspace.read(input.path), read_options(job));
    const Object library = archive.root().object(no_name);
    if (library.is_a("zCCSLib")) {
        files.write(output, [&](Sink& out) { write_csv(job, archive, library, out); });
    } else if (input.is_named) {
        throw Error({.file = input.path}, "only subtitles (OU.BIN, OU.CSL) convert to CSV; for a table of "
                                          "other records use 'modfile query --format csv'");
    }
}

bool is_heading(std::string_view cell, std::string_view heading) {
    return equal_any_case(trim(cell), heading);
}

std::ptrdiff_t count_headings(const auto& cells) {
    return std::ranges::count_if(headings, [&](std::string_view heading) {
        return std::ranges::any_of(cells, [&](std::string_view cell) { return is_heading(cell, heading); });
    });
}

/// The first line with so many of the headings; a title may stand above it. Empty if there is none.
std::string_view find_headings(std::string_view text, std::ptrdiff_t least = sure_headings) {
    constexpr std::size_t enough = 1024;
    for (const std::string_view line : split_words(text.substr(0, enough), "\r\n")) {
        if (count_headings(split_words(line, ",;\t\"")) >= least) {
            return line;
        }
    }
    return {};
}

/// Builds the archive from the rows of a CSV.
class LibraryMaker {
public:
    LibraryMaker(const Job& job, Source source, Encoding encoding)
        : job_(job), source_(std::move(source)), tree_(source_.path, read_options(job).layouts) {
        tree_.header.encoding = encoding;
    }

    zengin::Tree make() {
        read_rows(job_.settings.code_page);
        // A table that was not saved as Unicode is in the code page that it states.
        if (const auto stated = read_settings();
            stated && stated != CodePage::utf8 && !is_utf8(source_.bytes)) {
            read_rows(stated);
            read_settings();
        }
        tree_.root().items.push_back(object_of("zCCSLib", read_blocks()));
        notice_slips();
        return std::move(tree_);
    }

private:
    [[noreturn]] void fail(const CsvRow& row, std::string_view message) const {
        throw Error({.file = tree_.path, .line = row.line}, fmt::format("row {}: {}", row.number, message));
    }

    /// Keeps only the rows below the headings.
    void read_rows(std::optional<CodePage> page) {
        const Source text = as_utf8(source_, page);
        rows_ = read_csv(text, find_headings(text.bytes));
        const auto first = std::ranges::max_element(
            rows_, {}, [](const CsvRow& row) { return std::min(count_headings(row.cells), sure_headings); });
        if (first == rows_.end() || count_headings(first->cells) < sure_headings - 1) {
            throw Error({.file = tree_.path, .line = 1},
                        "expected a row with 'id', 'text' and 'sound' in cells of their own, found none");
        }
        const Row& cells = first->cells;
        for (std::size_t column = 0; column < headings.size(); ++column) {
            const auto is_it = [&](const std::string& cell) { return is_heading(cell, headings[column]); };
            const auto times = std::ranges::count_if(cells, is_it);
            if (times > 1 || (times == 0 && column != archive_column)) {
                fail(*first, fmt::format("expected a column '{}', found {}", headings[column], times));
            }
            columns_[column] =
                times == 0 ? SIZE_MAX
                           : static_cast<std::size_t>(std::ranges::find_if(cells, is_it) - cells.begin());
        }
        width_ = cells.size();
        rows_.erase(rows_.begin(), first + 1);
    }

    /// The error is about the first bad row and lists the others, so that they can be fixed in one go.
    std::vector<Item> read_blocks() {
        constexpr std::size_t most_listed_rows = 20;
        std::vector<Item> blocks;
        std::optional<Error> first;
        std::vector<std::string> others;
        for (const CsvRow& row : rows_) {
            try {
                blocks.push_back(block_of(row));
            } catch (const Error& error) {
                if (first) {
                    others.push_back(std::to_string(row.number));
                } else {
                    first = error;
                }
            }
        }
        if (!first) {
            return blocks;
        }
        if (others.size() > most_listed_rows) {
            others[most_listed_rows] = fmt::format("{} more", others.size() - most_listed_rows);
            others.resize(most_listed_rows + 1);
        }
        throw Error(first->place(),
                    others.empty() ? first->message()
                                   : fmt::format("{}. Also at fault: {} {}", first->message(),
                                                 others.size() == 1 ? "row" : "rows", listed(others, "and")));
    }

    [[nodiscard]] std::string_view cell(const CsvRow& row, Column column) const {
        return columns_[column] < row.cells.size() ? std::string_view(row.cells[columns_[column]]) : "";
    }

    /// From whichever row has them, since a translator may sort the table. Gives the stated code page.
    std::optional<CodePage> read_settings() {
        std::optional<CodePage> page = job_.settings.code_page;
        for (const CsvRow& row : rows_) {
            for (const std::string_view part : split_words(cell(row, archive_column), "|")) {
                const std::string_view setting = trim(part);
                if (setting.empty()) {
                    continue;
                }
                const std::string_view name = setting.substr(0, setting.find(' '));
                const std::string_view value = setting.substr(std::min(name.size() + 1, setting.size()));
                if (name == "codepage" && parse_code_page(value)) {
                    page = page.value_or(*parse_code_page(value));
                } else if ((name == "date" || name == "user") && value.find('\n') == std::string_view::npos) {
                    (name == "date" ? tree_.header.date : tree_.header.user) =
                        encode(value, page.value_or(tree_.code_page)).bytes;
                } else {
                    fail(row, fmt::format("expected 'codepage 1250', 'date ...' or 'user ...' in the column "
                                          "'archive', found {}. "
                                          "A text with a separator in it needs quotes",
                                          in_quotes(setting)));
                }
            }
        }
        tree_.code_page = page.value_or(tree_.code_page);
        return page;
    }

    /// Stock files have such rows too, so they are kept. One notice a kind tells of its first row.
    void notice_slips() const {
        std::map<std::string_view, std::pair<std::string, std::uint64_t>> slips;
        const auto add = [&](std::string_view kind, const CsvRow& row, std::string_view message) {
            if (auto& [first, count] = slips[kind]; ++count == 1) {
                first = fmt::format("{}:{}: row {}: {}", tree_.path, row.line, row.number, message);
            }
        };
        std::map<std::string, const CsvRow*> first_rows;
        for (const CsvRow& row : rows_) {
            const std::string_view id = cell(row, id_column);
            const std::string_view sound = cell(row, sound_column);
            const CsvRow& first = *first_rows.try_emplace(to_upper(id), &row).first->second;
            if (&first != &row && !id.empty()) {
                const bool is_same = cell(first, text_column) == cell(row, text_column);
                add(is_same ? "same" : "other", row,
                    fmt::format("the id {} is also in row {}, with {} text; both are kept, and the game "
                                "finds only one",
                                in_quotes(id), first.number, is_same ? "the same" : "another"));
            }
            if (trim(id) != id || trim(sound) != sound) {
                add("space", row,
                    fmt::format("{} starts or ends with a space, which is kept as part of the name",
                                in_quotes(trim(id) != id ? id : sound)));
            }
            if (sound.empty() && extension_of(cell(row, text_column)) == "wav") {
                add("shifted", row,
                    "the text is the name of a sound and there is no sound, so a cell seems to be missing");
            }
        }
        for (const auto& [kind, slip] : slips) {
            const auto& [first, count] = slip;
            job_.notices.add(
                count == 1 ? first : fmt::format("{} ({} like it)", first, counted(count - 1, "more row")));
        }
    }

    Item text_of(const CsvRow& row, Column column, std::string_view key) {
        const Encoded text = encode(cell(row, column), tree_.code_page);
        const zengin::StoredValue value = tree_.bytes(zengin::Type::string, text.bytes);
        const std::string problem = text.problem.empty() ? zengin::value_problem(value, tree_.header.encoding)
                                                         : text.problem + "; --codepage states another";
        if (!problem.empty()) {
            fail(row,
                 fmt::format("the {} of {}: {}", headings[column], in_quotes(cell(row, id_column)), problem));
        }
        return {key, value};
    }

    /// Objects among the items go to the class's one field for them.
    Item object_of(std::string_view class_name, std::vector<Item> items) {
        Node& node = tree_.add_object(*tree_.layouts->find(class_name));
        node.items = std::move(items);
        for (Item& item : node.items) {
            std::size_t cursor = 0;
            item.field = node.layout->field(item.key, item.is_object(), cursor);
        }
        zengin::arrange(tree_, node);
        return zengin::object_item(no_name, &node);
    }

    void check_width(const CsvRow& row) const {
        const auto refuse = [&](std::string_view cause) {
            fail(row, fmt::format("expected {} cells, found {}. {}", width_, row.cells.size(), cause));
        };
        for (const Column column : {id_column, text_column, sound_column}) {
            if (columns_[column] >= row.cells.size()) {
                refuse(row.cells.size() > 1
                           ? fmt::format("The row ends before the column '{}'", headings[column])
                           : "If the spreadsheet showed each row in one cell, import the table again with "
                             "commas "
                             "as the separator");
            }
        }
        const auto beyond = std::span(row.cells).subspan(std::min(width_, row.cells.size()));
        if (std::ranges::any_of(beyond, [](const std::string& cell) { return !trim(cell).empty(); })) {
            refuse("A text with a separator in it needs quotes");
        }
    }

    Item block_of(const CsvRow& row) {
        check_width(row);
        // Tools that collect subtitles from scripts leave blocks that have neither.
        if (trim(cell(row, id_column)).empty() && !cell(row, text_column).empty()) {
            fail(row, "expected an id, found none");
        }
        const Item message = object_of(
            "oCMsgConversation", {text_of(row, text_column, "text"), text_of(row, sound_column, "name")});
        return object_of("zCCSBlock",
                         {text_of(row, id_column, "blockName"), object_of("zCCSAtomicBlock", {message})});
    }

    const Job& job_;
    Source source_;
    std::vector<CsvRow> rows_;
    zengin::Tree tree_;
    std::array<std::size_t, headings.size()> columns_{};
    std::size_t width_ = 0;
};

bool is_surely_ours(const Job& job, const Input& input) {
    return !find_headings(as_utf8(job.workspace.read(input.path)).bytes).empty();
}

template <Encoding by_name>
void convert_from_csv(const ConvertJob& job, const Input& input, const std::string& output,
                      Transaction& files) {
    if (!input.is_named && !is_surely_ours(job, input)) {
        return;
    }
    const Encoding encoding = stated_encoding(job.options).value_or(by_name);
    const zengin::Tree tree = LibraryMaker(job, job.workspace.read(input.path), encoding).make();
    files.write(output, [&](Sink& out) { zengin::write_archive(tree, out); });
}

void check_csv(const Job& job, const Input& input, Report& /*report*/) {
    LibraryMaker(job, job.workspace.read(input.path), Encoding::bin_safe).make();
}

void validate_tables(const Job& job, std::span<const Input> inputs, Report& report) {
    std::vector<Input> ours;
    for (const Input& input : inputs) {
        if (is_surely_ours(job, input)) {
            ours.push_back(input);
        } else {
            report.skipped(input.path, "a subtitle table has the columns 'id', 'text' and 'sound'");
        }
    }
    validate_each(job, ours, report, check_csv);
}

/// By its headings, in any order and with any separator, in one of the first lines.
Match recognise_table(const Probe& probe) {
    if (!has_word("csv tsv txt", probe.extension)) {
        return Match::no;
    }
    constexpr std::size_t enough = 1024;
    const std::string_view start =
        probe.head.substr(0, std::min(enough, probe.head.size() & ~std::size_t{1}));
    const std::string text = from_utf16(start).value_or(
        std::string(start.substr(start.starts_with(utf8_bom) ? utf8_bom.size() : 0)));
    if (!find_headings(text).empty()) {
        return Match::by_content;
    }
    return probe.extension == "csv" && !find_headings(text, sure_headings - 1).empty() ? Match::by_name
                                                                                       : Match::no;
}

} // namespace

Conversion subtitles_to_csv() {
    return {.extensions = "csv", .run = convert_to_csv};
}

const Format& subtitle_csv_format() {
    static const Format format{
        .name = "gothic-subtitles",
        .title = "subtitle table",
        .extensions = "csv",
        .recognise = recognise_table,
        .conversions = {{"bin", {FormatOption::encoding}, convert_from_csv<Encoding::bin_safe>},
                        {"csl", {FormatOption::encoding}, convert_from_csv<Encoding::ascii>}},
        .validate = validate_tables,
    };
    return format;
}

} // namespace formats::gothic
