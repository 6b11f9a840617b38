#include "games/cnc/edits/file_editor.hpp"

#include "base/text/utf8.hpp"
#include "codecs/ini/line.hpp"
#include "games/cnc/edits/extents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace formats::cnc {
namespace {

/// What DOS and some editors leave at the end of a file. It stays at the end.
constexpr std::string_view padding{"\0\x1A", 2};

std::string_view without_padding(std::string_view bytes) {
    return bytes.substr(0, bytes.find_last_not_of(padding) + 1);
}

/// Sorts the edits, and drops what lies in a range that a wider one replaces.
std::vector<Replacement> without_overlaps(std::vector<Replacement> edits) {
    std::ranges::stable_sort(edits, [](const Replacement& a, const Replacement& b) {
        return std::tuple(a.offset, a.length != 0, b.length) < std::tuple(b.offset, b.length != 0, a.length);
    });
    std::vector<Replacement> kept;
    std::uint64_t done = 0;
    for (Replacement& edit : edits) {
        const std::uint64_t end = edit.offset + edit.length;
        if (edit.offset < done && edit.length > 0 && end <= done) {
            continue;
        }
        edit.offset = std::max(edit.offset, done);
        done = std::max(end, done);
        edit.length = done - edit.offset;
        kept.push_back(std::move(edit));
    }
    return kept;
}

} // namespace

FileEditor::FileEditor(const IniFile& file)
    : file_(file), document_(file.document()), style_(ini::detect_style(document_)) {
    for (const ini::Block& block : document_.blocks()) {
        blocks_[document_.text(block.name)].push_back(&block);
    }
}

std::string FileEditor::encoded(std::string_view text) const {
    if (is_ascii(text)) {
        return std::string(text);
    }
    Encoded result = encode(text, file_.code_page());
    if (!result.problem.empty()) {
        throw Error({.file = file_.path()},
                    fmt::format("cannot write {}: {}; if the file is in another code page, "
                                "state it with --codepage",
                                in_quotes(text), result.problem));
    }
    return std::move(result.bytes);
}

const std::vector<const ini::Block*>& FileEditor::blocks(std::string_view section) const {
    static const std::vector<const ini::Block*> none;
    const auto found = blocks_.find(section);
    return found != blocks_.end() ? found->second : none;
}

std::vector<const ini::Entry*> FileEditor::entries(std::string_view section) const {
    std::vector<const ini::Entry*> all;
    for (const ini::Block* block : blocks(section)) {
        for (const ini::Entry& entry : document_.entries(*block)) {
            all.push_back(&entry);
        }
    }
    return all;
}

void FileEditor::replace(ini::Range range, std::string bytes) {
    replaced_.insert_or_assign({range.offset, range.size}, std::move(bytes));
}

void FileEditor::remove_line(const ini::Entry& entry) {
    removed_lines_.push_back(line_extent(document_, entry.key.offset));
}

std::string FileEditor::line(std::string_view key, std::string_view value) const {
    return fmt::format("{}{}{}{}{}", style_.indent, key, style_.equals, value, style_.line_end);
}

void FileEditor::insert_line(std::uint32_t offset, std::string_view key, std::string_view value) {
    inserted_.emplace(end_of(line_extent(document_, offset)), line(key, value));
}

void FileEditor::set(std::string_view section, std::string_view key, const std::string& value) {
    std::vector<const ini::Entry*> lines = entries(section);
    std::erase_if(lines, [&](const ini::Entry* entry) { return document_.text(entry->key) != key; });
    if (lines.empty()) {
        add(section, key, value);
        return;
    }
    const auto last =
        std::find_if(lines.rbegin(), lines.rend(), [](const auto* entry) { return entry->value.size > 0; });
    const std::string_view old = last != lines.rend() ? document_.text((*last)->value) : "";
    // A repeat with the same value is harmless, and would become a conflict if it stayed behind.
    for (const ini::Entry* entry : lines) {
        if (document_.text(entry->value) == old) {
            replace(entry->value, value);
        }
    }
}

void FileEditor::add(std::string_view section, std::string_view key, std::string_view value) {
    if (!blocks(section).empty()) {
        insert_line(last_line_of(document_, *blocks(section).back()).offset, key, value);
        return;
    }
    add_header(section);
    new_sections_[last_new_section_.find(section)->second].added += line(key, value);
}

void FileEditor::add_header(std::string_view section) {
    const auto [known, is_new] = last_new_section_.try_emplace(std::string(section), new_sections_.size());
    if (is_new) {
        new_sections_.push_back(
            {.name = known->first, .offset = static_cast<std::uint32_t>(document_.source().bytes.size())});
    }
}

void FileEditor::unset(std::string_view section, std::string_view key) {
    for (const ini::Entry* entry : entries(section)) {
        if (document_.text(entry->key) == key) {
            remove_line(*entry);
        }
    }
}

void FileEditor::add_section(std::string_view name, std::string_view lines, const ini::Block* after) {
    NewSection section{.name = std::string(name)};
    for (std::string_view rest = without_padding(lines); !rest.empty();) {
        std::string_view text = ini::take_line(rest);
        text.remove_suffix(text.ends_with('\r') ? 1 : 0);
        section.lines.append(text).append(style_.line_end);
    }
    if (after != nullptr) {
        section.offset = end_of(block_extent(document_, *after));
    } else if (document_.blocks().empty()) {
        section.offset = static_cast<std::uint32_t>(document_.source().bytes.size());
    } else {
        section.offset = titled_extent(document_, document_.blocks().front()).offset;
        section.is_first = true;
    }
    last_new_section_.insert_or_assign(section.name, new_sections_.size());
    new_sections_.push_back(std::move(section));
}

void FileEditor::rename_section(std::string_view section, const std::string& name) {
    renamed_.insert_or_assign(std::string(section), name);
    for (const ini::Block* block : blocks(section)) {
        replace(block->name, name);
    }
}

void FileEditor::remove_section(std::string_view section) {
    for (const ini::Block* block : blocks(section)) {
        removed_lines_.push_back(spaced_extent(document_, *block));
        removed_blocks_.insert(block);
    }
}

std::string FileEditor::text_of(const NewSection& section, std::string_view before) const {
    std::string gap;
    for (std::size_t count = 0; count < style_.section_gap; ++count) {
        gap += style_.line_end;
    }
    if (!section.lines.empty()) {
        return section.is_first ? section.lines + section.added + gap : gap + section.lines + section.added;
    }
    const auto renamed = renamed_.find(section.name);
    return fmt::format("{}[{}]{}{}", before.empty() ? "" : gap,
                       renamed != renamed_.end() ? renamed->second : section.name, style_.line_end,
                       section.added);
}

/// `text` is the file without its padding, and with a line end on its last line.
std::vector<Replacement> FileEditor::replacements(std::string_view text) const {
    const std::size_t content_size = without_padding(document_.source().bytes).size();
    const auto in_text = [&](std::uint32_t line_start) {
        return line_start >= content_size ? text.size() : line_start;
    };
    std::vector<Replacement> edits;
    for (const auto& [range, bytes] : replaced_) {
        const std::size_t offset = std::min<std::size_t>(range.first, content_size);
        edits.push_back({offset, std::min<std::size_t>(range.second, content_size - offset), bytes});
    }
    for (const ini::Range lines : removed_lines_) {
        edits.push_back({lines.offset, in_text(end_of(lines)) - lines.offset, {}});
    }
    for (const auto& [offset, lines] : inserted_) {
        if (!removed_blocks_.contains(document_.block_at(offset - 1))) {
            edits.push_back({in_text(offset), 0, lines});
        }
    }
    for (const NewSection& section : new_sections_) {
        edits.push_back({in_text(section.offset), 0, text_of(section, text)});
    }
    return without_overlaps(std::move(edits));
}

std::string FileEditor::finish() const {
    const std::string_view bytes = document_.source().bytes;
    std::string text(without_padding(bytes));
    const std::string_view tail = bytes.substr(text.size());
    const bool lacks_line_end = !text.empty() && !text.ends_with('\n');
    if (lacks_line_end) {
        text += style_.line_end;
    }
    text = replace_ranges(text, replacements(text));
    if (lacks_line_end && text.ends_with(style_.line_end)) {
        text.resize(text.size() - style_.line_end.size());
    }
    return ini::stored_bytes(text.append(tail), document_.storage());
}

} // namespace formats::cnc
