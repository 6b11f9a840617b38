#pragma once

#include "games/cnc/edits/file_editor.hpp"
#include "games/cnc/layout/ini_files.hpp"
#include "games/cnc/records/mod_records.hpp"
#include "games/cnc/records/section_records.hpp"
#include "games/cnc/references/mod_references.hpp"

namespace formats::cnc {

/// One batch of changes to one view: the files that it edits and what it has to warn of.
class EditSession {
public:
    EditSession(const Job& job, const SectionRecords& view);
    EditSession(const Job& job, const ModRecords& view);

    [[nodiscard]] const IniRecords& view() const { return view_; }
    [[nodiscard]] const Mod& mod() const { return view_.mod(); }

    /// The one file that a SectionRecords shows; null for a mod.
    [[nodiscard]] const IniFile* file() const { return file_; }
    [[nodiscard]] const EditableFiles& editable() const { return editable_; }
    /// The file must outlive the session.
    FileEditor& editor(const IniFile& file);

    /// The layers that may change: an overlay's view never changes the rules below it.
    [[nodiscard]] std::span<const std::shared_ptr<const Layer>> own_layers() const;
    /// The files of those layers, or of the art.
    [[nodiscard]] std::vector<IniFilePtr> own_files(KeyFile side) const;
    /// Those of them that have the section.
    const std::vector<const IniFile*>& own_files_with(KeyFile side, std::string_view section);
    /// The last layer that has the file; none for art.
    [[nodiscard]] std::optional<std::size_t> layer_of(const IniFile& file) const;
    [[nodiscard]] bool is_own(const IniFile& file) const;
    /// Whether the change is left to the view of the rules below, which the user gave too.
    [[nodiscard]] bool leaves_to_base(const IniFile& supplier) const;

    /// Each overlay of the mod that is not one of its layers, with its includes.
    const std::vector<DatabasePtr>& overlays();
    /// Of the own layers, the art, the overlays and the AI files.
    const ModReferences& references();

    /// Warnings of one topic about one file are told as the first and a count.
    void warn(std::string_view topic, const Place& place, std::string message);
    /// Forgets them. False when there were none.
    bool drop_warnings() { return !std::exchange(warnings_, {}).empty(); }
    [[noreturn]] void fail(std::size_t record, std::string_view message) const;

    /// Stages all the files or none, and hands on the warnings.
    void finish();

private:
    struct Warning {
        Place place;
        std::string message;
        std::size_t more = 0;
    };

    const Job& job_;
    const IniRecords& view_;
    IniFiles store_;
    const IniFile* file_ = nullptr;
    EditableFiles editable_;
    std::vector<IniFilePtr> overlay_files_;
    std::unordered_map<const IniFile*, std::size_t> layers_by_file_;
    std::map<KeyFile, std::unordered_map<std::string_view, std::vector<const IniFile*>>> files_by_section_;
    std::optional<std::vector<DatabasePtr>> overlays_;
    std::optional<ModReferences> references_;
    std::map<std::string, FileEditor> editors_;
    std::map<std::pair<std::string, std::string>, Warning> warnings_;
};

} // namespace formats::cnc
