#pragma once

#include "codecs/ini/style.hpp"
#include "games/cnc/ini/ini_file.hpp"

#include <map>
#include <set>
#include <unordered_map>

namespace formats::cnc {

/// Collects edits of one INI file, each in terms of the file as it was read, and then makes them
/// all. Names and values are bytes of that file: see `encoded`.
class FileEditor {
public:
    explicit FileEditor(const IniFile& file);

    [[nodiscard]] const IniFile& file() const { return file_; }
    /// Throws an Error when the file's code page lacks a character.
    [[nodiscard]] std::string encoded(std::string_view text) const;
    /// The blocks of exactly this name, in file order.
    [[nodiscard]] const std::vector<const ini::Block*>& blocks(std::string_view section) const;
    /// The entries of those blocks.
    [[nodiscard]] std::vector<const ini::Entry*> entries(std::string_view section) const;

    /// Inside a line. Of two edits of one range the later wins, and of two that overlap the wider.
    void replace(ini::Range range, std::string bytes);
    void remove_line(const ini::Entry& entry);
    /// Goes after the line that holds the offset, and after any that were put there before.
    void insert_line(std::uint32_t offset, std::string_view key, std::string_view value);

    /// Changes the last line of that key and any that repeat it; failing that, adds one.
    void set(std::string_view section, std::string_view key, const std::string& value);
    /// A line at the end of the section, which is made if need be.
    void add(std::string_view section, std::string_view key, std::string_view value);
    /// A section with no keys yet at the end of the file, unless the same was added before.
    void add_header(std::string_view section);
    void unset(std::string_view section, std::string_view key);

    /// `lines` has the header. A null `after` means before all other sections.
    void add_section(std::string_view name, std::string_view lines, const ini::Block* after);
    void rename_section(std::string_view section, const std::string& name);
    void remove_section(std::string_view section);

    /// The bytes of the new file.
    [[nodiscard]] std::string finish() const;

private:
    struct NewSection {
        std::string name;
        std::string lines; ///< Empty for one that `add` made, whose header is still to be written.
        std::string added;
        std::uint32_t offset = 0;
        bool is_first = false;
    };

    [[nodiscard]] std::string line(std::string_view key, std::string_view value) const;
    [[nodiscard]] std::string text_of(const NewSection& section, std::string_view before) const;
    [[nodiscard]] std::vector<Replacement> replacements(std::string_view text) const;

    const IniFile& file_;
    const ini::Document& document_;
    ini::Style style_;
    std::unordered_map<std::string_view, std::vector<const ini::Block*>> blocks_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::string> replaced_; // By offset and size.
    std::multimap<std::uint32_t, std::string> inserted_;                      // By offset.
    std::vector<NewSection> new_sections_;
    std::map<std::string, std::size_t, std::less<>> last_new_section_;
    std::map<std::string, std::string, std::less<>> renamed_;
    std::vector<ini::Range> removed_lines_;
    std::set<const ini::Block*> removed_blocks_;
};

} // namespace formats::cnc
