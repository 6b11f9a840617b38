#pragma once

#include "base/report.hpp"
#include "verbs/diff/diff.hpp"

namespace formats {

/// One version's bytes and records, in a project of its own so that it can be changed freely.
class MergeDraft {
public:
    /// `code_page` holds unless the user has stated one.
    MergeDraft(const Job& job, Input input, Source source, std::optional<CodePage> code_page);

    [[nodiscard]] const RecordView& view() const { return version_->view(); }
    [[nodiscard]] std::string_view bytes() const { return source_.bytes; }
    [[nodiscard]] const Source& source() const { return source_; }
    [[nodiscard]] const Input& input() const { return input_; }

    /// Other bytes, read as these were.
    [[nodiscard]] std::unique_ptr<MergeDraft> with_bytes(std::string bytes) const;
    /// What the format says it had to leave out goes to `notices`.
    std::unique_ptr<MergeDraft> with_changes(std::span<const Change> changes, Notices& notices);

private:
    Input input_;
    Source source_;
    Workspace workspace_;
    Settings settings_;
    Notices notices_;
    Job job_;
    std::optional<OpenedFile> version_;
};

struct Versions {
    MergeDraft& base;
    MergeDraft& ours;
    MergeDraft& theirs;
};

/// The code page to read each version of a text in, where its own bytes could mislead: one of plain ASCII
/// has yet to take the other side's text, and a few new lines can tip the guess for the rest.
std::vector<std::optional<CodePage>> shared_code_pages(const std::vector<Source>& sources);

} // namespace formats
