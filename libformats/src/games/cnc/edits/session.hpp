#pragma once

#include "games/cnc/edits/file_editor.hpp"
#include "games/cnc/layout/ini_files.hpp"
#include "games/cnc/records/records.hpp"
#include "games/cnc/references/mod_references.hpp"

namespace formats::cnc {

/// One batch of changes to one view: the files that it edits and what it has to warn of.
class EditSession {
public:
    EditSession(const Job& job, const IniRecords& view) : job_(job), view_(view), store_(job) {}

    [[nodiscard]] const IniRecords& view() const { return view_; }
    [[nodiscard]] const Mod& mod() const { return view_.mod(); }

    /// The file must outlive the session.
    FileEditor& editor(const IniFile& file);

    /// The layers that may change: an overlay's view never changes the rules below it.
    [[nodiscard]] std::span<const std::shared_ptr<const Layer>> own_layers() const;
    /// The files of those layers, or of the art.
    [[nodiscard]] std::vector<IniFilePtr> own_files(KeyFile side) const;
    [[nodiscard]] bool is_own(const IniFile& file) const;
    /// Whether the change is left to the view of the rules below, which the user gave too.
    [[nodiscard]] bool leaves_to_base(const IniFile& supplier) const;

    /// Each overlay of the mod that is not one of its layers, with its includes.
    const std::vector<DatabasePtr>& overlays();
    /// Of the own layers, the art, the overlays and the AI files.
    const ModReferences& references();

    /// Warnings of one topic about one file are told as the first and a count.
    void warn(std::string_view topic, const Place& place, std::string message);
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
    std::optional<std::vector<DatabasePtr>> overlays_;
    std::optional<ModReferences> references_;
    std::map<std::string, FileEditor> editors_;
    std::map<std::pair<std::string, std::string>, Warning> warnings_;
};

} // namespace formats::cnc
