#pragma once

#include "verbs/batches.hpp"
#include "verbs/diff/differences.hpp"

namespace formats {

/// One version of a file as records. An empty file, which is how git says "absent", has none.
class OpenedFile {
public:
    OpenedFile(const Job& job, const Input& input);

    [[nodiscard]] const RecordView& view() const { return view_ ? *view_ : empty_view(); }

private:
    std::unique_ptr<RecordView> view_;
};

/// Versions of one file, all given the format that any of them shows: git's temporary copies have
/// no extension, so `name` is the file's real one where that is known. Throws an Error when they are of
/// different formats or of none.
std::vector<Input> find_versions(Workspace& workspace, const std::vector<std::string>& paths,
                                 std::string_view name = {});

} // namespace formats
