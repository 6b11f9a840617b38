#include "verbs/edit/edit.hpp"

#include "base/io/paths.hpp"
#include "base/text/near_names.hpp"
#include "base/text/text.hpp"
#include "verbs/diff/diff.hpp"
#include "verbs/edit/field_operations.hpp"
#include "verbs/edit/saving.hpp"
#include "verbs/registry.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <functional>
#include <utility>

namespace formats {
namespace {

/// Carries out one step. A view shows the state from before its changes, so the mod is opened anew
/// between the parts of a step, and the selection is followed into the new views.
class StepRunner {
public:
    StepRunner(Project& project, const std::vector<std::string>& paths, const std::vector<Input>& inputs,
               const Step& step)
        : project_(project), paths_(paths), inputs_(inputs), step_(step),
          views_(open_views(project, paths, inputs, Scope::mod)) {
        for (const auto& view : views_) {
            selected_.push_back(select_records(*view, step.selection));
        }
        if (selected_count() == 0) {
            throw Error(explain_no_match(views_, step.selection));
        }
        for (const std::string& reason : unknown_names(views_, step.selection)) {
            project.notices().add(step.place.file.empty() ? reason : to_string(step.place) + ": " + reason);
        }
    }

    void run() {
        if (step_.copy) {
            change_each([&](std::size_t record) { return CopyRecord{record, *step_.copy}; });
            select_copies_ = true;
        }
        if (!step_.field_operations.empty()) {
            change_fields_of_selection();
        }
        if (step_.move) {
            move_selection();
        }
        if (step_.rename) {
            change_each([&](std::size_t record) { return RenameRecord{record, *step_.rename}; });
        }
        if (step_.deletes) {
            change_each([](std::size_t record) { return DeleteRecord{record}; });
        }
    }

private:
    [[nodiscard]] std::size_t selected_count() const {
        std::size_t count = 0;
        for (const std::vector<std::size_t>& records : selected_) {
            count += records.size();
        }
        return count;
    }

    [[nodiscard]] std::vector<std::size_t> follow_selection(std::size_t view, const RecordView& fresh) const {
        const Matching matching = match_records(*views_[view], fresh);
        std::vector<std::size_t> records;
        if (select_copies_) {
            for (std::size_t i = 0; i < matching.to_old.size(); ++i) {
                if (matching.to_old[i] == no_record && equal_any_case(fresh.records()[i].id, *step_.copy)) {
                    records.push_back(i);
                }
            }
        } else {
            for (const std::size_t record : selected_[view]) {
                records.push_back(matching.to_new[record]);
            }
        }
        std::erase(records, no_record);
        return records;
    }

    void reopen_if_stale() {
        if (!std::exchange(is_stale_, true)) {
            return;
        }
        Views fresh = open_views(project_, paths_, inputs_, Scope::mod);
        const std::size_t count = selected_count();
        for (std::size_t view = 0; view < views_.size() && fresh.size() == views_.size(); ++view) {
            selected_[view] = follow_selection(view, *fresh[view]);
        }
        if (fresh.size() != views_.size() || selected_count() < count) {
            throw Error("lost track of a record between two of the changes; make them in two runs, or in two "
                        "lines of a script");
        }
        views_ = std::move(fresh);
        select_copies_ = false;
    }

    void apply(const std::function<std::vector<Change>(const RecordView&, std::size_t)>& changes_of) {
        reopen_if_stale();
        for (std::size_t i = 0; i < views_.size(); ++i) {
            const RecordView& view = *views_[i];
            std::vector<Change> changes;
            for (const std::size_t record : selected_[i]) {
                std::ranges::move(changes_of(view, record), std::back_inserter(changes));
            }
            if (!changes.empty()) {
                view.apply(project_.job_for(view.records()[selected_[i].front()].place.file), changes);
            }
        }
    }

    void change_each(const std::function<Change(std::size_t)>& change_of) {
        apply([&](const RecordView& /*view*/, std::size_t record) { return std::vector{change_of(record)}; });
    }

    /// What is selected in two files, such as a model and its animation, moves once.
    void move_selection() {
        apply([&](const RecordView& view, std::size_t record) -> std::vector<Change> {
            for (std::size_t i = 0; i < views_.size(); ++i) {
                if (views_[i]->moves_records_of(project_, view) &&
                    std::ranges::count(selected_[i], record) > 0) {
                    project_.notices().add(
                        fmt::format("{}: --move goes to {} alone, since the game adds the two up",
                                    printable(view.records()[record].place.file),
                                    printable(views_[i]->records()[record].place.file)));
                    return {};
                }
            }
            return {MoveRecord{record, *step_.move}};
        });
    }

    void change_fields_of_selection() {
        SkipCounts skipped(step_.field_operations.size());
        apply([&](const RecordView& view, std::size_t record) {
            return change_fields(view, record, step_, skipped, project_.notices());
        });
        for (std::size_t i = 0; i < skipped.size(); ++i) {
            report_skipped(step_.field_operations[i], skipped[i]);
        }
    }

    void report_skipped(const FieldOperation& operation, std::size_t count) const {
        // An item or key that is already there, or already gone, is what was asked for.
        const bool needs_field = operation.action == FieldAction::set ||
                                 operation.action == FieldAction::add ||
                                 operation.action == FieldAction::scale;
        if (needs_field && count == selected_count()) {
            const std::set<std::string> names = field_names_in(views_);
            const std::string hint =
                names.contains(operation.field) ? "" : NearNames(names).suggestion(operation.field);
            throw Error(fmt::format("--{} {}: no selected record sets this field{}{}", operation.name(),
                                    operation.field, hint.empty() ? "" : ": ", hint));
        }
        if (count != 0) {
            project_.notices().add(
                fmt::format("--{} {}: skipped {} of {} {}", operation.name(), operation.field, count,
                            counted(selected_count(), "record"),
                            needs_field ? "for lack of the field" : "as there was nothing to do"));
        }
    }

    Project& project_;
    const std::vector<std::string>& paths_;
    const std::vector<Input>& inputs_;
    const Step& step_;
    Views views_;
    std::vector<std::vector<std::size_t>> selected_; ///< For each view.
    bool is_stale_ = false;
    bool select_copies_ = false;
};

/// The files as they were before the edit. Standard input cannot be read a second time.
void keep_originals(Project& project, const std::vector<Input>& inputs, Project& originals) {
    for (const Input& input : inputs) {
        if (input.path == "-" || is_stream(input.path)) {
            originals.stage(input.path, std::string(project.read(input.path).bytes));
        }
    }
}

/// Reading the new bytes back is also the last guard before they are saved.
std::vector<Difference> compare_with_originals(Project& project, Project& originals,
                                               const std::vector<Source>& changed) {
    std::vector<Difference> differences;
    for (const Source& source : changed) {
        const Job job = project.job_for(source.path);
        const Input input{source.path, originals.detect(source.path)};
        if (input.format == nullptr) {
            differences.push_back({.file = source.path, .detail = "the bytes differ"});
            continue;
        }
        Notices repeated;
        const OpenedFile before({originals, job.settings, repeated}, input);
        const OpenedFile after({job.project, job.settings, repeated}, input);
        for (Difference& difference : compare_views(before.view(), after.view(), 0)) {
            difference.file = source.path;
            differences.push_back(std::move(difference));
        }
    }
    return differences;
}

} // namespace

EditResult edit(Project& project, const EditRequest& request) {
    if (request.is_in_place && request.output) {
        throw Error("expected --in-place or -o, found both");
    }
    std::ranges::for_each(request.steps, check_step);
    const std::vector<Input> inputs = gather_inputs(project, request.paths);
    Project originals(all_formats());
    keep_originals(project, inputs, originals);
    for (const Step& step : request.steps) {
        try {
            StepRunner(project, request.paths, inputs, step).run();
        } catch (const Error& error) {
            throw step.place.file.empty() ? error : Error(step.place, error.what());
        }
    }
    std::vector<Source> changed = project.staged();
    std::erase_if(changed,
                  [&](const Source& source) { return source.bytes == originals.read(source.path).bytes; });
    EditResult result{compare_with_originals(project, originals, changed), changed.size()};
    if (request.is_in_place || request.output) {
        Transaction files(project, WriteAs::copy, request.is_forced, &result.standard_output);
        write_edits(project, request.output, inputs, changed, files);
        result.written = files.commit();
    }
    return result;
}

} // namespace formats
