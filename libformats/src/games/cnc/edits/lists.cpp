#include "games/cnc/edits/lists.hpp"

#include "base/text/sequences.hpp"
#include "games/cnc/edits/spelling.hpp"
#include "games/cnc/records/followers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace formats::cnc {
namespace {

struct ListLine {
    const IniFile* file = nullptr;
    const ini::Entry* entry = nullptr;

    [[nodiscard]] std::string_view key() const { return file->document().text(entry->key); }
    [[nodiscard]] std::string item() const { return file->unicode(file->document().text(entry->value)); }
};

/// The file and those that the engine merges with it.
std::vector<const IniFile*> merged_with(const Mod& mod, const IniFile& file) {
    std::vector<const Database*> databases{mod.art()};
    for (const auto& layer : mod.layers()) {
        databases.push_back(layer->rules.get());
    }
    std::vector<const IniFile*> files;
    for (const Database* database : databases) {
        if (database != nullptr && std::ranges::count(database->files, &file, &IniFilePtr::get) > 0) {
            std::ranges::transform(database->files, std::back_inserter(files), &IniFilePtr::get);
            return files;
        }
    }
    return {&file};
}

/// One for each item that the record shows.
std::vector<ListLine> lines_of(EditSession& session, std::string_view name) {
    std::vector<ListLine> lines;
    if (const IniFile* file = session.file()) {
        for (const ini::Entry* entry : session.editor(*file).entries(name)) {
            if (entry->value.size > 0) {
                lines.push_back({file, entry});
            }
        }
        return lines;
    }
    for (const auto& layer : session.mod().layers()) {
        if (const Section* section = layer->rules->find(name)) {
            for (const Assignment& line : section->assignments) {
                lines.push_back({line.file, &line.written()});
            }
        }
    }
    return lines;
}

/// For each new item, the old line that it keeps, or `no_item`.
std::vector<std::size_t> match_lines(const std::vector<ListLine>& lines,
                                     const std::vector<std::string>& items) {
    std::vector<std::string> old_items;
    std::ranges::transform(lines, std::back_inserter(old_items), &ListLine::item);
    using Views = std::vector<std::string_view>;
    return align(Views(items.begin(), items.end()), Views(old_items.begin(), old_items.end()));
}

bool may_change(const EditSession& session, const IniFile& file) {
    return session.file() != nullptr || session.is_own(file);
}

void insert_item(EditSession& session, ListKeys& keys, std::string_view section, const ListLine* above,
                 const std::vector<ListLine>& lines, const std::string& item) {
    if (above != nullptr && may_change(session, *above->file)) {
        FileEditor& editor = session.editor(*above->file);
        editor.insert_line(above->entry->key.offset, keys.next(*above->file, section, above->key()),
                           editor.encoded(item));
        return;
    }
    const auto first =
        std::ranges::find_if(lines, [&](const ListLine& line) { return may_change(session, *line.file); });
    if (first != lines.end()) {
        FileEditor& editor = session.editor(*first->file);
        const std::uint32_t header = first->file->document().block_at(first->entry->key.offset)->name.offset;
        editor.insert_line(header, keys.next(*first->file, section, first->key()), editor.encoded(item));
        return;
    }
    const IniFile* alone = session.file();
    const IniFile& file = alone != nullptr ? *alone : *session.own_files(KeyFile::rules).front();
    session.editor(file).add(section, keys.next(file, section, ""), session.editor(file).encoded(item));
}

} // namespace

std::string ListKeys::next(const IniFile& file, std::string_view section, std::string_view neighbour) {
    if (neighbour == "+") {
        return "+";
    }
    const std::vector<const IniFile*> files = merged_with(session_.mod(), file);
    const auto [highest, is_new] = highest_.try_emplace({files.front(), std::string(section)}, -1);
    if (is_new) {
        for (const IniFile* each : files) {
            for (const ini::Entry* entry : session_.editor(*each).entries(section)) {
                const auto number = parse_integer(each->document().text(entry->key));
                if (number && *number < INT32_MAX) {
                    highest->second = std::max(highest->second, *number);
                }
            }
        }
    }
    const bool is_padded = neighbour.starts_with('0') && parse_integer(neighbour);
    return fmt::format("{:0{}}", ++highest->second, is_padded ? neighbour.size() : 1);
}

void set_items(EditSession& session, ListKeys& keys, std::size_t record, const Value::List& items) {
    const std::string_view section = session.view().subject(record).name;
    const std::vector<ListLine> lines = lines_of(session, section);
    std::vector<std::string> texts;
    for (const Value& item : with_followers_numbered(section, items)) {
        texts.emplace_back(trim(to_string(item)));
        require_value(session, record, texts.back());
    }
    const std::vector<std::size_t> kept = match_lines(lines, texts);
    const EditableFiles& editable = session.editable();
    const bool base_adds = editable.is_overlay && editable.is_base_given;

    std::vector<bool> stays(lines.size());
    for (const std::size_t line : kept) {
        if (line != no_item) {
            stays[line] = true;
        }
    }
    const ListLine* above = nullptr;
    for (std::size_t item = 0; item < texts.size(); ++item) {
        const auto next = static_cast<std::size_t>(above != nullptr ? above - lines.data() + 1 : 0);
        if (kept[item] != no_item) {
            above = &lines[kept[item]];
        } else if (session.file() != nullptr && next < lines.size() && !stays[next]) {
            // An item that takes the place of another takes its line.
            stays[next] = true;
            above = &lines[next];
            FileEditor& editor = session.editor(*above->file);
            editor.replace(above->entry->value, editor.encoded(texts[item]));
        } else if (!base_adds) {
            insert_item(session, keys, section, above, lines, texts[item]);
        }
    }
    for (std::size_t line = 0; line < lines.size(); ++line) {
        if (stays[line] || session.leaves_to_base(*lines[line].file)) {
            continue;
        }
        if (!may_change(session, *lines[line].file)) {
            session.fail(record, fmt::format("an overlay cannot take {} out of the list in {}",
                                             in_quotes(lines[line].item()), lines[line].file->path()));
        }
        session.editor(*lines[line].file).remove_line(*lines[line].entry);
    }
}

void append_item(EditSession& session, ListKeys& keys, const Database& files, std::string_view section,
                 std::string_view item) {
    const Section* list = files.find(section);
    const IniFile& file = list != nullptr ? *list->assignments.back().file : *files.files.front();
    FileEditor& editor = session.editor(file);
    editor.add(section, keys.next(file, section, list != nullptr ? list->assignments.back().key : ""),
               editor.encoded(item));
}

} // namespace formats::cnc
