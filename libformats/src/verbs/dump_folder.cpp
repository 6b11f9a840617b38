#include "verbs/dump_folder.hpp"

#include "base/io/paths.hpp"
#include "verbs/batches.hpp"

#include <algorithm>

namespace formats {

FolderSummary dump_folder(Project& project, const std::string& folder) {
    FolderSummary summary;
    FolderLayout& layout = summary.layout;
    layout.path = tidy_path(folder);
    const std::vector<Input> loose = gather_inputs(project, {folder}, OnBadFile::go_on);
    for (const Input& input : loose) {
        if (input.format == nullptr) {
            summary.other_files.push_back(input.path);
        }
    }
    for (const Batch& batch : make_batches(project, with_members(project, loose))) {
        const Format& format = batch.format();
        if (format.describe_layout != nullptr) {
            format.describe_layout(batch.job, batch.inputs, layout);
            continue;
        }
        for (const Input& input : batch.inputs) {
            layout.files.push_back({input.path, format.open_container != nullptr ? "archive" : "asset",
                                    "its format is " + std::string(format.title), ""});
        }
    }
    std::ranges::stable_sort(layout.files, {}, &FileRole::path);
    return summary;
}

} // namespace formats
