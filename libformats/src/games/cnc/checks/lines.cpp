#include "games/cnc/checks/lines.hpp"

#include "games/cnc/checks/inspection.hpp"
#include "games/cnc/dialect.hpp"

#include <fmt/format.h>

#include <algorithm>

// Lines that the engine passes over.
namespace formats::cnc {
namespace {

constexpr Check broken_header{
    .name = "broken-header",
    .severity = Severity::error,
    .summary = "A section header lacks a bracket.",
    .why = "The line is ignored, so the section does not exist and its keys go to the section above.",
    .wrong = "--- rules.ini\n[VehicleTypes]\n0=SCOUT\n\n[SCOUT\nStrength=200\n",
    .right = "--- rules.ini\n[VehicleTypes]\n0=SCOUT\n\n[SCOUT]\nStrength=200\n",
};

constexpr Check missing_equals{
    .name = "missing-equals",
    .severity = Severity::warning,
    .summary = "A line is not a comment and has no `=`.",
    .why = "The engine ignores it. Text that does not look like a key and a value, such as a `//` "
           "comment, is only a note.",
    .wrong = "--- rules.ini\n[VehicleTypes]\n0-SCOUT\n",
    .right = "--- rules.ini\n[VehicleTypes]\n0=SCOUT\n\n[SCOUT]\nStrength=200\n",
};

constexpr Check key_before_header{
    .name = "key-before-header",
    .severity = Severity::warning,
    .summary = "A key stands above the first section header.",
    .why = "The engine ignores everything above the first header.",
    .wrong = "--- rules.ini\nRepairStep=8\n[General]\nName=Outpost\n",
    .right = "--- rules.ini\n[General]\nRepairStep=8\nName=Outpost\n",
};

bool is_name_character(char character) {
    return is_letter(character) || is_digit(character) || character == '_' || character == '.';
}

std::string_view leading_name(std::string_view text) {
    return {text.begin(), std::find_if_not(text.begin(), text.end(), is_name_character)};
}

// The name in `[NAME`, `[NAME}` or `NAME]`; empty for any other text.
std::string_view intended_section(std::string_view text) {
    const bool lacks_end = text.starts_with('[');
    if (!lacks_end && !text.ends_with(']')) {
        return {};
    }
    const std::size_t first = text.find_first_not_of("[{(");
    const std::size_t last = text.find_last_not_of("[]})");
    if (first == std::string_view::npos || last == std::string_view::npos || first > last) {
        return {};
    }
    const std::string_view name = text.substr(first, last - first + 1);
    return lacks_end || name.find_first_of("[] ") == std::string_view::npos ? name : std::string_view{};
}

// Where the keys below a broken header stand: up to the next good one.
ini::Range stray_keys(const ini::Document& document, ini::Range header) {
    const ini::Block* above = document.block_at(header.offset);
    const auto next = above == nullptr ? 0 : static_cast<std::size_t>(above - document.blocks().data()) + 1;
    const std::size_t end = next < document.blocks().size() ? document.blocks()[next].name.offset
                                                            : document.source().bytes.size();
    return {header.offset, static_cast<std::uint32_t>(end) - header.offset};
}

std::span<const ini::Entry> entries_in(const ini::Document& document, ini::Range range) {
    const auto first_from = [&](std::uint32_t offset) {
        return std::partition_point(document.entries().begin(), document.entries().end(),
                                    [&](const ini::Entry& entry) { return entry.key.offset < offset; });
    };
    return {first_from(range.offset), first_from(range.offset + range.size)};
}

bool is_broken_header(const ini::Document& document, ini::Range line) {
    return !intended_section(document.text(line)).empty() &&
           !entries_in(document, stray_keys(document, line)).empty();
}

void report_broken_header(Inspection& inspection, const IniFile& file, ini::Range line) {
    const ini::Document& document = file.document();
    const std::string_view name = intended_section(document.text(line));
    const ini::Block* above = document.block_at(line.offset);
    Finding finding = finding_at(
        file, line,
        fmt::format("{} is not a section header, so the keys below it {}", quote(file, document.text(line)),
                    above == nullptr ? "are ignored" : "go to " + bracket(file, document.text(above->name))),
        "write " + bracket(file, name));
    finding.record = file.unicode(name);
    const bool is_plain_name = name.find_first_of(" \t") == std::string_view::npos;
    if (is_plain_name) {
        finding = with_fix(std::move(finding), line, fmt::format("[{}]", name));
    }
    inspection.report.add(broken_header, std::move(finding), warning_if(!is_plain_name));
    inspection.explained.insert(name);
    if (kind_listed_in(inspection.mod, name)) {
        for (const ini::Entry& entry : entries_in(document, stray_keys(document, line))) {
            inspection.explained.insert(document.text(entry.value));
        }
    }
}

// The key that a line with no `=` starts with: `Cost` in `Cost 100`, `Cost:100` and `Cost100`.
std::string_view intended_key(const KeyTable& keys, std::string_view text, bool is_in_list) {
    constexpr std::size_t longest_key = 80;
    std::string_view name = leading_name(text.substr(0, longest_key));
    if (is_in_list && !name.empty() && is_digit(name.front())) {
        return {name.begin(), std::find_if_not(name.begin(), name.end(), is_digit)};
    }
    for (; !name.empty(); name.remove_suffix(1)) {
        const Key* key = keys.find_anywhere(name);
        if (key != nullptr && !key->name.ends_with('*')) {
            return name;
        }
    }
    return {};
}

void report_ignored_line(Inspection& inspection, const IniFile& file, ini::Range line) {
    const ini::Document& document = file.document();
    const std::string_view text = document.text(line);
    const ini::Block* block = document.block_at(line.offset);
    if (block == nullptr) {
        return; // Titles and prose above the first header are common, and meant to be ignored.
    }
    const std::string_view section = document.text(block->name);
    const bool is_in_list = kind_listed_in(inspection.mod, section) || is_file_list(section);
    const std::string_view key = intended_key(inspection.family_keys, text, is_in_list);
    std::string_view value = trim(text.substr(key.size()));
    if (value.starts_with('=') || (!key.empty() && value.find_first_of("-:+") == 0)) {
        value = trim(value.substr(1));
    }
    const bool is_one_word = value.find_first_of(" \t") == std::string_view::npos;
    const bool is_bare_id = is_in_list && key.empty() && leading_name(text) == text;
    const bool was_meant =
        (is_one_word && (!key.empty() || is_bare_id)) || (text.starts_with('=') && is_in_list);

    const std::string_view fault = text.starts_with('=') ? "no key" : "no '='";
    Finding finding =
        finding_at(file, line, fmt::format("{} has {}, so it is ignored", quote(file, text), fault),
                   "start it with ';' if it is a comment");
    if (was_meant) {
        finding.field = file.unicode(key);
        finding.help = fmt::format("write {}={}", key.empty() ? "NUMBER" : key,
                                   value.empty() ? "VALUE" : printable(file.unicode(value)));
        inspection.explained.insert(value);
    }
    inspection.report.add(missing_equals, std::move(finding), note_if(!was_meant));
}

void check_keys_before_header(Inspection& inspection, const IniFile& file) {
    const ini::Document& document = file.document();
    const std::size_t count =
        document.blocks().empty() ? document.entries().size() : document.blocks().front().first_entry;
    for (const ini::Entry& entry : std::span(document.entries()).first(count)) {
        const std::string_view key = document.text(entry.key);
        if (inspection.family_keys.find_anywhere(key) != nullptr) {
            Finding finding = finding_at(
                file, entry.key, fmt::format("{} is in no section, so it is ignored", quote(file, key)),
                "put the header of its section above it");
            finding.field = file.unicode(key);
            inspection.report.add(key_before_header, std::move(finding));
            return;
        }
    }
}

void run_line_checks(Inspection& inspection) {
    for (const Database* database : inspection.databases()) {
        for (const IniFilePtr& file : database->files) {
            for (const ini::Range line : file->document().ignored_lines()) {
                if (is_broken_header(file->document(), line)) {
                    report_broken_header(inspection, *file, line);
                } else {
                    report_ignored_line(inspection, *file, line);
                }
            }
            check_keys_before_header(inspection, *file);
        }
    }
}

constexpr std::array line_check_list{&broken_header, &missing_equals, &key_before_header};

} // namespace

const CheckGroup line_checks{line_check_list, run_line_checks};

std::vector<LineSpan> lines_below_broken_headers(const IniFile& file) {
    std::vector<LineSpan> spans;
    for (const ini::Range line : file.document().ignored_lines()) {
        if (is_broken_header(file.document(), line)) {
            const ini::Range keys = stray_keys(file.document(), line);
            const bool is_last = keys.offset + keys.size == file.document().source().bytes.size();
            const std::uint32_t end = file.place({keys.offset + keys.size - 1, 0}).line + (is_last ? 1 : 0);
            spans.push_back({file.place(line).line + 1, end});
        }
    }
    return spans;
}

} // namespace formats::cnc
