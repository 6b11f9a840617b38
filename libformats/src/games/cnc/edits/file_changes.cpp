#include "games/cnc/edits/file_changes.hpp"

#include "base/text/utf8.hpp"
#include "codecs/ini/line.hpp"
#include "games/cnc/edits/extents.hpp"
#include "games/cnc/edits/spelling.hpp"
#include "games/cnc/ini/dialect.hpp"

#include <fmt/format.h>

namespace formats::cnc {
namespace {

FileEditor& editor_of(EditSession& session) {
    return session.editor(*session.file());
}

/// An empty parent takes `:[Parent]` out of the header.
void set_parent(FileEditor& editor, std::string_view section, const std::string& parent) {
    const ini::Document& document = editor.file().document();
    const std::string suffix = parent.empty() ? "" : fmt::format(":[{}]", parent);
    bool has_parent = false;
    for (const ini::Block* block : editor.blocks(section)) {
        if (const auto old = header_parent(document, *block)) {
            const std::uint32_t start = end_of(block->name) + 1;
            editor.replace({start, end_of(*old) + 1 - start}, suffix);
            has_parent = true;
        }
    }
    if (!has_parent) {
        editor.replace({end_of(editor.blocks(section).front()->name) + 1, 0}, suffix);
    }
}

std::string free_name(EditSession& session, std::size_t record, const std::string& id) {
    require_section_name(session, record, id);
    std::string name = editor_of(session).encoded(id);
    if (!editor_of(session).blocks(name).empty()) {
        session.fail(record, fmt::format("there is a section [{}] already", printable(id)));
    }
    return name;
}

/// Another version's text in this file's code page. A file of plain ASCII has none yet.
std::string transcoded(const FileEditor& editor, const IniFile& from, std::string_view text) {
    const ini::Document& document = editor.file().document();
    const bool are_bytes =
        document.storage() == ini::Storage::bytes && from.document().storage() == ini::Storage::bytes;
    if (is_ascii(text) ||
        (are_bytes && (editor.file().code_page() == from.code_page() || is_ascii(document.source().bytes)))) {
        return std::string(text);
    }
    std::string lines;
    while (!text.empty()) {
        lines += editor.encoded(from.unicode(ini::take_line(text))) + '\n';
    }
    return lines;
}

void set_packed(FileEditor& editor, std::string_view section, std::string_view data) {
    constexpr std::size_t line_length = 70;
    for (const ini::Entry* entry : editor.entries(section)) {
        editor.remove_line(*entry);
    }
    for (std::size_t line = 0; line * line_length < data.size(); ++line) {
        editor.add(section, std::to_string(line + 1), data.substr(line * line_length, line_length));
    }
}

} // namespace

void change_file(EditSession& session, const SetField& change) {
    FileEditor& editor = editor_of(session);
    const std::string_view section = session.view().subject(change.record).name;
    if (change.field == parent_field) {
        require_section_name(session, change.record, to_string(change.value));
        set_parent(editor, section, editor.encoded(to_string(change.value)));
        return;
    }
    const bool is_packed = session.view().subject(change.record).shape == SectionShape::packed;
    if (is_packed && change.field == packed_field) {
        set_packed(editor, section, to_string(change.value));
        return;
    }
    // A whole list or block comes with no spelling, unlike a line of another version.
    if (is_packed ||
        (change.spelling.empty() && (change.field == items_field || change.field == packed_field))) {
        session.fail(change.record, "its lines are only numbered in one version, and have keys in the other");
    }
    require_key(session, change.record, change.field);
    const std::string key = editor.encoded(change.field);
    const ini::Document& document = editor.file().document();
    std::string old;
    for (const ini::Entry* entry : editor.entries(section)) {
        if (document.text(entry->key) == key && entry->value.size > 0) {
            old = editor.file().unicode(document.text(entry->value));
        }
    }
    const std::string text =
        spell_value(session.mod(), session.view().key_of(change.record, change.field), change, old);
    require_value(session, change.record, text);
    editor.set(section, key, editor.encoded(text));
}

void change_file(EditSession& session, const UnsetField& change) {
    FileEditor& editor = editor_of(session);
    const std::string_view section = session.view().subject(change.record).name;
    if (change.field == parent_field) {
        set_parent(editor, section, "");
    } else {
        editor.unset(section, editor.encoded(change.field));
    }
}

void change_file(EditSession& session, const RenameRecord& change) {
    editor_of(session).rename_section(session.view().subject(change.record).name,
                                      free_name(session, change.record, change.id));
}

void change_file(EditSession& session, const CopyRecord& change) {
    copy_section(editor_of(session), session.view().subject(change.record).name,
                 free_name(session, change.record, change.id));
}

void change_file(EditSession& session, const DeleteRecord& change) {
    editor_of(session).remove_section(session.view().subject(change.record).name);
}

// Each goes where it stands in its own file, because Ares reads a parent only above its child.
void adopt_sections(EditSession& session, const std::vector<const AdoptRecord*>& changes) {
    FileEditor& editor = editor_of(session);
    // For each section of another version, the block here of the nearest one above it.
    std::map<const SectionRecords*, std::vector<const ini::Block*>> places;
    for (const AdoptRecord* change : changes) {
        const auto* from = dynamic_cast<const SectionRecords*>(change->from);
        if (from == nullptr) {
            throw Error({.file = editor.file().path()},
                        "only the sections of another INI file can be brought in");
        }
        std::vector<const ini::Block*>& after = places.try_emplace(from, 1, nullptr).first->second;
        while (after.size() <= change->record) {
            const auto& blocks = editor.blocks(from->subject(after.size() - 1).name);
            after.push_back(blocks.empty() ? after.back() : blocks.front());
        }
        const ini::Document& document = from->file().document();
        for (const ini::Block* block : from->blocks(change->record)) {
            const std::string_view text = document.text(titled_extent(document, *block));
            editor.add_section(from->subject(change->record).name, transcoded(editor, from->file(), text),
                               after[change->record]);
        }
    }
}

void copy_section(FileEditor& editor, std::string_view section, const std::string& name) {
    const ini::Document& document = editor.file().document();
    for (const ini::Block* block : editor.blocks(section)) {
        const ini::Range extent = block_extent(document, *block);
        std::string text(document.text(extent));
        text.replace(block->name.offset - extent.offset, block->name.size, name);
        editor.add_section(name, text, editor.blocks(section).back());
    }
}

} // namespace formats::cnc
